//! Clips, variants, lamps and cameras, as they are read.

use serde_json::{Value, json};

use super::*;
use crate::assets::gltf_fixture::Document;
use crate::assets::{Body, ModelOptions};

/// The triangle slides 4 along X in one clip, and turns half round in another.
fn two_clips() -> Document {
    let mut document = Document::new();
    document.animate("Slide", 0, "translation", &[[0.0; 3], [4.0, 0.0, 0.0]]);
    document.animate("", 0, "rotation", &[[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 1.0, 0.0]]);
    document
}

fn load(document: &Document, animation: &str, variant: &str) -> (Result<Model>, Vec<String>) {
    let (folder, options) =
        (Folder::new(), ModelOptions { textures: None, animation: animation.into(), variant: variant.into() });
    let file = folder.put("a.gltf", document.0.to_string());
    reported(|report| load_model(&file, &options, MAX_SIDE, report))
}

#[test]
fn a_clip_is_chosen_by_name_or_number_and_keeps_the_fit_of_the_rest_pose() {
    let corner = |name: &str| quiet(load(&two_clips(), name, "none")).mesh.rig.map(|rig| rig.points(1.0)[1]);
    for (name, wanted) in [("auto", [5.0, -1.0, 0.0]), ("slide", [5.0, -1.0, 0.0]), ("1", [-1.0, 1.0, 0.0])] {
        assert_near(corner(name).unwrap().as_slice(), &wanted, 1e-5);
    }
    assert_eq!(corner("none"), None);
    refused(load(&two_clips(), "Run", "none"), "has no animation `Run`; give `Slide`, `1`, a number from 0, or `none`");
    let body = Body::of_model(quiet(load(&two_clips(), "auto", "none")));
    assert!(body.half_size.x >= 9.0 && body.radius < 9.5 && body.unit == 0.5);
}

#[test]
fn damaged_keys_are_refused_by_their_cause() {
    let damaged = |change: &dyn Fn(&mut Document) -> (&str, Value), cause: &str| {
        let mut document = two_clips();
        let (place, value) = change(&mut document);
        let place = format!("/animations/0/{place}");
        *document.0.pointer_mut(&place).unwrap() = value;
        refused(load(&document, "auto", "none"), cause);
        quiet(load(&document, "none", "none"));
    };
    let (input, output) = ("samplers/0/input", "samplers/0/output");
    damaged(&|it| (input, it.floats("SCALAR", &[[2.0], [1.0]]).into()), "run backwards");
    damaged(&|it| (input, it.floats("SCALAR", &[[0.0], [f32::NAN]]).into()), "not a number");
    damaged(&|it| (input, it.floats::<1>("SCALAR", &[]).into()), "no keys");
    damaged(&|it| (output, it.floats("VEC3", &[[0.0; 3]]).into()), "1 values where its 2 times need 2");
    damaged(&|it| (output, it.floats("VEC2", &[[0.0; 2]; 2]).into()), "wrong type");
    damaged(&|_| (output, 99.into()), "accessor 99");
    damaged(&|_| ("channels/0/sampler", 7.into()), "sampler 7");
    damaged(&|_| ("channels/0/target/node", 7.into()), "node 7");
    let endless = json!({ "type": "SCALAR", "componentType": 5126, "count": 4_000_000_000_u32 });
    damaged(&|it| (input, it.push("accessors", endless.clone()).into()), "has no data");
}

#[test]
fn a_variant_replaces_the_materials_that_it_maps() {
    let paint = |red: f32| json!({ "pbrMetallicRoughness": { "baseColorFactor": [red, 0, 0, 1] } });
    let variants = json!({ "KHR_materials_variants": { "variants": [{ "name": "plain" }, { "name": "red" }] } });
    let mut document = Document::new().with("materials", json!([paint(0.0), paint(1.0)])).with("extensions", variants);
    document.primitive()["material"] = 0.into();
    document.primitive()["extensions"] =
        json!({ "KHR_materials_variants": { "mappings": [{ "material": 1, "variants": [1] }] } });
    let red = |variant| quiet(load(&document, "auto", variant)).mesh.parts[0].material.diffuse[0].round();
    assert_eq!(["none", "plain", "red"].map(red), [0.0, 0.0, 1.0]);
    refused(load(&document, "auto", "blue"), "has no variant `blue`; give `plain`, `red`, ");
}
