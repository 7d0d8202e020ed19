//! Faces that lie back to back. A sheet that is exported two-sided has one for each side, each to be seen from its
//! front alone.

use ahash::{AHashSet, RandomState};
use nalgebra_glm::DVec3;

/// The same for faces with the same corners in any order, but for the last bit, which tells the side that they face.
pub fn key(points: &[DVec3], normal: &DVec3) -> u64 {
    const HASHER: RandomState = RandomState::with_seeds(1, 2, 3, 4);
    // No face of a made thing is likely to lie along this.
    const ASKEW: DVec3 = DVec3::new(0.5331, 0.8171, 0.2193);
    // Adding zero turns -0 into 0.
    let hash = |point: &DVec3| HASHER.hash_one([point.x, point.y, point.z].map(|value| (value + 0.0).to_bits()));
    points.iter().map(hash).fold(0, u64::wrapping_add) << 1 | u64::from(normal.dot(&ASKEW) > 0.0)
}

/// Those of the keys whose twin is among them too.
pub fn find(mut keys: Vec<u64>) -> AHashSet<u64> {
    keys.sort_unstable();
    keys.array_windows().filter(|&&[a, b]| a ^ b == 1).flatten().copied().collect()
}
