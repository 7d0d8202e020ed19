//! The real binary, run as people and scripts run it. Needs OpenGL, and ffmpeg with ffprobe.

mod cli_fixture;
mod clips;
mod commands;
mod errors;
#[cfg(unix)]
mod examples;
#[cfg(unix)]
mod ffmpeg;
#[cfg(unix)]
mod interruptions;
mod library;
mod models;
mod photos;
mod slides;
mod stills;
mod strangers;
mod surfaces;
