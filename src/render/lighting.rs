//! What surfaces are lit by, and what they reflect.

use super::chrome::Probes;
use super::shadow::Shadows;
use super::sky::Sky;

#[derive(Clone)]
pub struct Lighting {
    pub sky: Sky,
    pub shadows: Shadows,
    pub probes: Probes,
}
