//! Cutting a face into triangles.

use earcut::Earcut;
use nalgebra_glm::DVec3;

/// Keeps its buffers from face to face.
#[derive(Default)]
pub struct Cutter {
    earcut: Earcut<f64>,
    triangles: Vec<u32>,
}

/// The sum of a fan's cross products: along the face's normal, and twice as long as its area.
pub fn face_normal(points: &[DVec3]) -> DVec3 {
    points[1..].windows(2).map(|edge| (edge[0] - points[0]).cross(&(edge[1] - points[0]))).sum()
}

impl Cutter {
    /// Triangles that cover the face and wind as it does, as indices into `points`.
    pub fn cut(&mut self, points: &[DVec3], normal: &DVec3) -> &[[u32; 3]] {
        let turn = |[a, b, c]: [u32; 3]| {
            let [a, b, c] = [a, b, c].map(|index| points[index as usize]);
            (b - a).cross(&(c - a)).dot(normal)
        };
        let fan = (2..points.len() as u32).map(|last| [0, last - 1, last]);
        self.triangles.clear();
        // A fan covers the face exactly unless one of its triangles is flipped.
        if points.len() > 3 && fan.clone().any(|triangle| turn(triangle) < 0.0) {
            let along = normal.iamax();
            let flat = points.iter().map(|point| [point[(along + 1) % 3], point[(along + 2) % 3]]);
            self.earcut.earcut(flat, &[], &mut self.triangles);
            for triangle in self.triangles.as_chunks_mut().0 {
                if turn(*triangle) < 0.0 {
                    triangle.swap(1, 2);
                }
            }
        }
        if self.triangles.is_empty() {
            fan.for_each(|triangle| self.triangles.extend_from_slice(&triangle));
        }
        self.triangles.as_chunks().0
    }
}
