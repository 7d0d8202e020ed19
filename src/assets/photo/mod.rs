//! A photo, and where its water lies and flows.

pub(super) mod arrow_mask;
pub(super) mod backdrop;
mod float_image;
pub mod flow;
mod focus;
pub(super) mod hints_mask;
pub(super) mod mask;
mod water;
pub(super) mod water_finding;
