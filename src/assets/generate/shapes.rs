//! The built-in shapes, each at several levels of detail.

use std::f32::consts::{PI, TAU};

use nalgebra_glm::{self as glm, Vec3, vec3};

use super::noise::perlin;
use crate::assets::model::mesh::{Material, Mesh, Part, Vertex};
use crate::scene::Shape;

const WHITE: [u8; 4] = [255; 4];

pub fn mesh(shape: Shape) -> Mesh {
    let mut builder = Builder::default();
    let specular = if matches!(shape, Shape::Rock | Shape::Gate) { 0.2 } else { 0.75 };
    let mut version = |detail: u32| {
        let start = builder.mesh.indices.len() as u32;
        builder.shape(shape, detail);
        let material = Material { specular: [specular; 3], ..Material::default() };
        vec![Part { indices: start..builder.mesh.indices.len() as u32, material }]
    };
    // A circle of 12 x detail sides strays less than a third of a pixel up to a radius of 9 x detail^2.
    // The torus has more: 16 x detail around its hole, and 8 x detail around a tube of 2/7 of its radius.
    let reach: u32 = if shape == Shape::Torus { 14 } else { 9 };
    let (parts, coarser) =
        (version(6), [1, 2, 3, 4, 5].map(|detail| ((reach * detail * detail) as f32, version(detail))).into());
    Mesh { parts, coarser, solid: shape != Shape::Pinwheel, ..builder.mesh }
}

#[derive(Default)]
struct Builder {
    mesh: Mesh,
}

impl Builder {
    fn shape(&mut self, shape: Shape, detail: u32) {
        let round = 12 * detail;
        match shape {
            Shape::Torus => self.lathe([16 * detail, 8 * detail], [3.0, 1.0], WHITE, |v| {
                [1.0 - 0.4 * (TAU * v).cos(), -0.4 * (TAU * v).sin()]
            }),
            Shape::Sphere => self.lathe([round, round / 2], [2.0, 1.0], WHITE, |v| [(PI * v).sin(), -(PI * v).cos()]),
            Shape::Cube => self.cuboid(Vec3::zeros(), vec3(1.0, 1.0, 1.0), WHITE),
            Shape::Cone => {
                // Several rings keep the normals true near the tip.
                self.lathe([round, detail], [2.0, 1.0], WHITE, |v| [(1.0 - v).powi(2), 1.0 - 2.0 * (1.0 - v).powi(2)]);
                self.disc(round, -1.0);
            }
            Shape::Cylinder => {
                self.lathe([round, 1], [2.0, 1.0], WHITE, |v| [1.0, 2.0 * v - 1.0]);
                self.disc(round, -1.0);
                self.disc(round, 1.0);
            }
            Shape::Knot => self.surface([40 * detail, 5 * detail], [8.0, 1.0], WHITE, knot),
            // A cube blown up into a ball has no pole, where a texture would be pinched.
            Shape::Rock => cube_sides().for_each(|side| {
                self.surface([2 * detail + 1; 2], [0.5; 2], WHITE, |u, v| rock(side(u, v).normalize()));
            }),
            Shape::Pinwheel => self.pinwheel(detail),
            Shape::Gate => self.gate(detail),
        }
    }

    /// Six paper blades, each cupped to catch the wind, around a pin.
    fn pinwheel(&mut self, detail: u32) {
        let colors = [0xff4d4d, 0xffa62e, 0xffee58, 0x4fd66f, 0x42a5ff, 0xb96bff_u32];
        for (blade, color) in colors.into_iter().enumerate() {
            self.surface([detail, 2 * detail], [1.0; 2], (color << 8 | 0xff).to_be_bytes(), |across, out| {
                let radius = 0.04 + 0.96 * out * (1.0 - 0.42 * across);
                let angle = TAU * blade as f32 / 6.0 - 1.15 * across + 0.25 * out * out;
                vec3(radius * angle.cos(), radius * angle.sin(), out * (0.2 * (PI * across).sin() - 0.1 * across))
            });
        }
        self.surface([4 * detail, 2 * detail], [1.0; 2], WHITE, |u, v| 0.09 * on_sphere(u, v));
    }

    /// A shrine gate: two posts, a beam, and a roof that sweeps up at its ends.
    fn gate(&mut self, detail: u32) {
        let (red, black) = ([226, 68, 38, 255], [44, 42, 46, 255]);
        for side in [-1.0, 1.0] {
            for (radius, top, color) in [(0.07, 0.76, red), (0.088, -0.55, black)] {
                self.surface([4 * detail, 2], [1.0; 2], color, |u, v| {
                    let (y, radius) = (-1.0 + (top + 1.0) * (2.0 * v).min(1.0), radius * (2.0 - 2.0 * v).min(1.0));
                    vec3(side * (0.58 - 0.04 * y), y, 0.0) + radius * on_sphere(u, 0.5)
                });
            }
        }
        self.cuboid(vec3(0.0, 0.42, 0.0), vec3(0.8, 0.05, 0.03), red);
        self.cuboid(vec3(0.0, 0.6, 0.0), vec3(0.05, 0.14, 0.035), red);
        for (y, length, depth, color) in [(0.77, 0.9, 0.075, red), (0.86, 1.0, 0.11, black)] {
            let pieces = 2 * detail;
            let start = self.mesh.vertices.len();
            for piece in 0..pieces {
                let middle = length * ((2 * piece + 1) as f32 / pieces as f32 - 1.0);
                self.cuboid(vec3(middle, y, 0.0), vec3(length / pieces as f32, 0.045, depth), color);
            }
            for Vertex { position, .. } in &mut self.mesh.vertices[start..] {
                position[1] += 0.095 * position[0].abs().powi(3);
            }
        }
    }

    fn cuboid(&mut self, middle: Vec3, reach: Vec3, color: [u8; 4]) {
        for side in cube_sides() {
            self.surface([1, 1], [1.0; 2], color, |u, v| middle + side(u, v).component_mul(&reach));
        }
    }

    /// The top (`y` = 1) or the bottom (`y` = -1) of a cylinder.
    fn disc(&mut self, segments: u32, y: f32) {
        let start = self.mesh.vertices.len();
        self.lathe([segments, 1], [1.0; 2], WHITE, |v| [if y > 0.0 { 1.0 - v } else { v }, y]);
        for Vertex { position, uv, .. } in &mut self.mesh.vertices[start..] {
            *uv = [0.5 + 0.5 * position[0], 0.5 - 0.5 * y * position[2]];
        }
    }

    /// Turns an outline of `[radius, y]` about the Y axis.
    fn lathe(&mut self, cells: [u32; 2], repeats: [f32; 2], color: [u8; 4], outline: impl Fn(f32) -> [f32; 2]) {
        self.surface(cells, repeats, color, |u, v| {
            let [radius, y] = outline(v);
            vec3(-radius * (TAU * u).sin(), y, -radius * (TAU * u).cos())
        });
    }

    /// A grid over `point(u, v)`, whose front is where u runs right and v up.
    fn surface(&mut self, cells: [u32; 2], repeats: [f32; 2], color: [u8; 4], point: impl Fn(f32, f32) -> Vec3) {
        const STEP: f32 = 0.004;
        let (start, [columns, rows]) = (self.mesh.vertices.len() as u32, cells);
        for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
            let (u, v) = (column as f32 / columns as f32, row as f32 / rows as f32);
            // At a pole the grid has no width, so its slope is taken just beside it.
            let is_pole = (point(u + STEP, v) - point(u - STEP, v)).norm() < 1e-6;
            let near = if is_pole { v.clamp(STEP, 1.0 - STEP) + if v > 0.5 { -STEP } else { STEP } } else { v };
            let along = (point(u + STEP, near) - point(u - STEP, near)).normalize();
            let normal = along.cross(&(point(u, near + STEP) - point(u, near - STEP))).normalize();
            let uv = [u * repeats[0], v * repeats[1]];
            self.mesh.vertices.push(Vertex { position: point(u, v).into(), normal: normal.into(), uv, color });
        }
        for corner in (0..rows).flat_map(|row| (0..columns).map(move |column| start + row * (columns + 1) + column)) {
            let above = corner + columns + 1;
            self.mesh.indices.extend([corner, corner + 1, above + 1, corner, above + 1, above]);
        }
    }
}

/// Each side of the cube from -1 to 1, as a function of u and v.
fn cube_sides() -> impl Iterator<Item = impl Fn(f32, f32) -> Vec3> {
    let walls = [Vec3::x(), -Vec3::x(), Vec3::z(), -Vec3::z()].map(|out| (out, Vec3::y()));
    let sides = walls.into_iter().chain([(Vec3::y(), -Vec3::z()), (-Vec3::y(), Vec3::z())]);
    sides.map(|(out, up)| move |u: f32, v: f32| out + up.cross(&out) * (2.0 * u - 1.0) + up * (2.0 * v - 1.0))
}

fn on_sphere(u: f32, v: f32) -> Vec3 {
    vec3(-(PI * v).sin() * (TAU * u).sin(), -(PI * v).cos(), -(PI * v).sin() * (TAU * u).cos())
}

/// A tube along the trefoil, which winds twice round a torus and three times through it.
fn knot(u: f32, v: f32) -> Vec3 {
    let core = |angle: f32| vec3((2.0 * angle).sin(), 0.0, (2.0 * angle).cos());
    let path = |angle: f32| core(angle) * (0.85 + 0.36 * (3.0 * angle).cos()) + Vec3::y() * 0.36 * (3.0 * angle).sin();
    let angle = TAU * u;
    let ahead = (path(angle + 0.01) - path(angle - 0.01)).normalize();
    let side = ahead.cross(&(path(angle) - 0.85 * core(angle))).normalize();
    path(angle) + 0.22 * glm::rotate_vec3(&side, -TAU * v, &ahead)
}

/// A ball worn flat in places.
fn rock(out: Vec3) -> Vec3 {
    let lumps = |cells: u32| {
        let planes = [[out.x, out.y], [out.y, out.z], [out.z, out.x]].into_iter().zip(110..);
        planes.map(|(place, seed)| perlin(place.map(|along| 0.25 * along + 0.3), [cells; 2], seed)).sum::<f32>()
    };
    out * (0.88 + 0.12 * lumps(4) - 0.05 * lumps(8).abs() + 0.012 * lumps(16))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// By the divergence theorem, which gives a negative volume for triangles wound inside out.
    fn volume(mesh: &Mesh) -> f32 {
        let range = mesh.parts[0].indices.start as usize..mesh.parts[0].indices.end as usize;
        let corner = |index: u32| Vec3::from(mesh.vertices[index as usize].position);
        mesh.indices[range]
            .chunks(3)
            .map(|face| corner(face[0]).dot(&corner(face[1]).cross(&corner(face[2]))) / 6.0)
            .sum()
    }

    #[test]
    fn shapes_have_their_stated_volumes() {
        let volumes = [
            (Shape::Sphere, 4.0 / 3.0 * PI),
            (Shape::Cube, 8.0),
            (Shape::Cone, 2.0 / 3.0 * PI),
            (Shape::Cylinder, TAU),
            (Shape::Torus, TAU * PI * 0.16),
        ];
        for (shape, wanted) in volumes {
            assert!((volume(&mesh(shape)) / wanted - 1.0).abs() < 0.006, "{shape:?}");
        }
    }

    #[test]
    fn every_shape_faces_outwards_with_unit_normals() {
        for shape in Shape::ALL {
            let mesh = mesh(*shape);
            assert!(!mesh.solid || volume(&mesh) > 0.0, "{shape:?}");
            assert!(mesh.vertices.iter().all(|each| (Vec3::from(each.normal).norm() - 1.0).abs() < 1e-3), "{shape:?}");
        }
    }
}
