//! What surfaces are lit by, and what they reflect.

use super::chrome::Probes;
use super::rays::{Surroundings, Traced};
use super::shadow::Shadows;
use super::sky::Sky;

#[derive(Clone)]
pub struct Lighting {
    pub sky: Sky,
    pub shadows: Shadows,
    /// For chrome.
    pub probes: Probes,
    /// For physically based surfaces, at full detail: what their rays can meet, and what they met in this view.
    pub surroundings: Option<Surroundings>,
    pub traced: Traced,
}
