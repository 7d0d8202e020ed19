//! Small glTF documents for tests.

use base64::Engine;
use serde_json::{Value, json};

/// A triangle with legs of 1 that faces +z, and the means to add to it.
pub struct Document(pub Value);

impl Document {
    pub fn new() -> Self {
        let mut document = Self(json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
            "accessors": [], "bufferViews": [], "buffers": [], "animations": [],
        }));
        document.floats("VEC3", &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
        document
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.0[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let uri = format!("data:application/gltf-buffer;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
        let buffer = self.push("buffers", json!({ "uri": uri, "byteLength": bytes.len() }));
        self.push("bufferViews", json!({ "buffer": buffer, "byteLength": bytes.len() }))
    }

    pub fn accessor(&mut self, shape: &str, kind: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "type": shape, "componentType": kind, "count": count }))
    }

    pub fn floats<const N: usize>(&mut self, shape: &str, items: &[[f32; N]]) -> usize {
        self.accessor(shape, 5126, items.len(), bytemuck::cast_slice(items.as_flattened()))
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.0["meshes"][0]["primitives"][0]
    }

    pub fn with(mut self, key: &str, value: Value) -> Self {
        self.0[key] = value;
        self
    }

    /// Adds a clip of one track, whose keys are at 0 and 2 seconds.
    pub fn animate<const N: usize>(&mut self, name: &str, node: usize, path: &str, values: &[[f32; N]]) {
        let input = self.floats("SCALAR", &[[0.0], [2.0]]);
        let output = self.floats(["SCALAR", "VEC2", "VEC3", "VEC4"][N - 1], values);
        let (channel, sampler) = (
            json!({ "sampler": 0, "target": { "node": node, "path": path } }),
            json!({ "input": input, "output": output }),
        );
        self.push("animations", json!({ "name": name, "channels": [channel], "samplers": [sampler] }));
    }
}
