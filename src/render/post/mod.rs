//! What works on the finished, flat picture.

pub mod blur;
mod bokeh;
pub mod edges;
pub mod rain;
pub mod resolve;
mod still;
mod tone_map;
