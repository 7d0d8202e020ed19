//! One torus in every format, with texture coordinates and normals where the format has them.

use std::f64::consts::TAU;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use bytemuck::cast_slice;
use serde_json::json;

/// Quads around the tube.
const AROUND: usize = 500;

pub struct Torus {
    /// Position, normal and texture coordinates.
    vertices: Vec<[f32; 8]>,
    triangles: Vec<[u32; 3]>,
}

impl Torus {
    pub fn new(triangles: usize) -> Self {
        let along: usize = triangles / 2 / AROUND;
        let cells = || (0..along).flat_map(|ring| (0..AROUND).map(move |step| (ring, step)));
        let vertex = |(ring, step): (usize, usize)| {
            let (u, v) = (ring as f64 / along as f64, step as f64 / AROUND as f64);
            let ((sin, cos), (y, out)) = ((TAU * u).sin_cos(), (TAU * v).sin_cos());
            let radius: f64 = 1.0 + 0.4 * out;
            [radius * cos, 0.4 * y, radius * sin, out * cos, y, out * sin, u, v].map(|value| value as f32)
        };
        let quad = |(ring, step): (usize, usize)| {
            let number = |(rings, steps)| ((ring + rings) % along * AROUND + (step + steps) % AROUND) as u32;
            [[(0_usize, 0_usize), (0, 1), (1, 1)], [(0, 0), (1, 1), (1, 0)]].map(|corners| corners.map(number))
        };
        Self { vertices: cells().map(vertex).collect(), triangles: cells().flat_map(quad).collect() }
    }

    /// The extension picks the format. STL and PLY are binary.
    pub fn write(&self, file: &Path) -> io::Result<()> {
        let mut out: BufWriter<File> = BufWriter::new(File::create(file)?);
        match file.extension().and_then(|extension| extension.to_str()) {
            Some("stl") => self.write_stl(&mut out),
            Some("ply") => self.write_ply(&mut out),
            Some("glb") => self.write_glb(&mut out),
            _ => self.write_obj(&mut out),
        }?;
        out.flush()
    }

    /// To six decimals, as exporters write it.
    fn write_obj(&self, out: &mut impl Write) -> io::Result<()> {
        for [x, y, z, nx, ny, nz, u, v] in &self.vertices {
            writeln!(out, "v {x:.6} {y:.6} {z:.6}\nvt {u:.6} {v:.6}\nvn {nx:.6} {ny:.6} {nz:.6}")?;
        }
        let mut faces = self.triangles.iter().map(|corners| corners.map(|index| index + 1));
        faces.try_for_each(|[a, b, c]| writeln!(out, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c}"))
    }

    fn write_stl(&self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&[&[0; 80][..], &(self.triangles.len() as u32).to_le_bytes()].concat())?;
        self.triangles.iter().try_for_each(|corners| {
            let [a, b, c] = corners.map(|index| cast_slice(&self.vertices[index as usize][..3]));
            out.write_all(&[&[0; 12], a, b, c, &[0; 2]].concat())
        })
    }

    fn write_ply(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "ply\nformat binary_little_endian 1.0\nelement vertex {}", self.vertices.len())?;
        "x y z nx ny nz s t".split(' ').try_for_each(|name| writeln!(out, "property float {name}"))?;
        writeln!(out, "element face {}\nproperty list uchar uint vertex_indices\nend_header", self.triangles.len())?;
        out.write_all(cast_slice(&self.vertices))?;
        self.triangles.iter().try_for_each(|corners| out.write_all(&[&[3], cast_slice::<u32, u8>(corners)].concat()))
    }

    fn write_glb(&self, out: &mut impl Write) -> io::Result<()> {
        let [vertices, indices]: [&[u8]; 2] = [cast_slice(&self.vertices), cast_slice(&self.triangles)];
        let floats = |at: u32, shape: &str| json!({ "bufferView": 0, "byteOffset": at, "componentType": 5126, "count": self.vertices.len(), "type": shape });
        let corners =
            json!({ "bufferView": 1, "componentType": 5125, "count": 3 * self.triangles.len(), "type": "SCALAR" });
        let document = json!({
            "asset": { "version": "2.0" }, "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2 }, "indices": 3 }] }],
            "accessors": [floats(0, "VEC3"), floats(12, "VEC3"), floats(24, "VEC2"), corners],
            "bufferViews": [
                { "buffer": 0, "byteLength": vertices.len(), "byteStride": 32 },
                { "buffer": 0, "byteLength": indices.len(), "byteOffset": vertices.len() },
            ],
            "buffers": [{ "byteLength": vertices.len() + indices.len() }],
        });
        let text: String = format!("{:2048}", document.to_string());
        let data: usize = vertices.len() + indices.len();
        let [version, total, text_bytes, data_bytes] =
            [2, 28 + text.len() + data, text.len(), data].map(|it| (it as u32).to_le_bytes());
        let pieces: [&[u8]; 10] = [
            b"glTF",
            &version,
            &total,
            &text_bytes,
            b"JSON",
            text.as_bytes(),
            &data_bytes,
            b"BIN\0",
            vertices,
            indices,
        ];
        pieces.into_iter().try_for_each(|piece| out.write_all(piece))
    }
}
