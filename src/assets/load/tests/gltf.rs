//! glTF against its specification. Each test changes one small document.

use std::f64::consts::FRAC_1_SQRT_2;
use std::fs;

use serde_json::{Value, json};

use super::*;
use crate::assets::gltf_fixture::Document;
use crate::assets::model::mesh::{AlphaMode, Reflectance, Wrap};

impl Document {
    fn load(&self) -> (Result<Model>, Vec<String>) {
        Folder::new().named("a.gltf", self.0.to_string())
    }

    #[track_caller]
    fn spans(&self, bbox: [f64; 6]) -> Model {
        let model = quiet(self.load());
        assert_drawable(&model);
        assert_near(model.bbox.as_flattened(), &bbox, 1e-5);
        model
    }
}

#[test]
fn the_default_scene_is_placed_by_its_hierarchy() {
    let quarter_about_z = [0.0, 0.0, FRAC_1_SQRT_2, FRAC_1_SQRT_2];
    let nodes = json!([
        { "mesh": 0, "translation": [50, 0, 0] },
        { "children": [2], "translation": [5e6, 0, 0], "rotation": quarter_about_z, "scale": [2, 3, 1] },
        { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 7, 1] },
    ]);
    let document = Document::new().with("nodes", nodes).with("scenes", json!([{ "nodes": [0] }, { "nodes": [1] }, {}]));
    let model = document.with("scene", json!(1.0)).spans([5e6 - 3.0, 2.0, 7.0, 5e6, 4.0, 7.0]);
    assert_near(&[model.area], &[3.0], 1e-6);
    Document::new().with("scenes", Value::Null).spans([0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_negative_scale_keeps_faces_and_normals_outward() {
    let mut document = Document::new().with("nodes", json!([{ "mesh": 0, "scale": [-2, 1, 1] }]));
    document.primitive()["attributes"]["NORMAL"] = document.floats("VEC3", &[[0.6, 0.0, 0.8]; 3]).into();
    let model = document.spans([-2.0, 0.0, 0.0, 0.0, 1.0, 0.0]);
    let triangle = triangles(&model.mesh).next().unwrap();
    assert_eq!(facing(&triangle), Vec3::z());
    assert_near(&triangle[0].normal, &[-0.3, 0.0, 0.8].map(|along| along / 0.73_f64.sqrt()), 1e-6);
}

#[test]
fn strips_and_fans_wind_one_way() {
    for (mode, order) in [(5, [0, 1, 3, 2]), (6, [0, 1, 2, 3])] {
        let mut document = Document::new();
        let square =
            document.floats("VEC3", &[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0], [9.0; 3]]);
        let indices = document.accessor("SCALAR", 5121, 4, &order);
        *document.primitive() = json!({ "attributes": { "POSITION": square }, "indices": indices, "mode": mode });
        let model = document.spans([0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
        assert!(model.area == 1.0 && triangles(&model.mesh).all(|triangle| facing(&triangle) == Vec3::z()));
    }
}

#[test]
fn accessors_may_be_interleaved_quantized_and_sparse() {
    let mut document = Document::new();
    let rows: [[i16; 4]; 3] = [[7, -32768, 0, 0], [7, 32767, 0, 0], [7, 0, 0, 0]];
    let positions = document.accessor("VEC3", 5122, 3, bytemuck::cast_slice(&rows));
    document.0["bufferViews"][1]["byteStride"] = 8.into();
    let (indices, values) = (document.view(&[2]), document.view(bytemuck::cast_slice(&[0_i16, 32767, 0])));
    let accessor = &mut document.0["accessors"][positions];
    (accessor["byteOffset"], accessor["normalized"]) = (2.into(), true.into());
    accessor["sparse"] = json!({ "count": 1, "indices": { "bufferView": indices, "componentType": 5121 }, "values": { "bufferView": values } });
    document.primitive()["attributes"]["POSITION"] = positions.into();
    document.spans([-1.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn instances_morphs_and_skins_are_shown_at_rest() {
    let mut instanced = Document::new();
    let moves = instanced.floats("VEC3", &[[0.0; 3], [0.0, 0.0, 4.0]]);
    let scales = instanced.floats("VEC3", &[[1.0; 3], [3.0; 3]]);
    let extensions = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": moves, "SCALE": scales } } });
    let instanced = instanced.with("nodes", json!([{ "mesh": 0, "scale": [1, 1, 2], "extensions": extensions }]));
    assert_eq!(instanced.spans([0.0, 0.0, 0.0, 3.0, 3.0, 8.0]).triangles, 2);

    let mut morphed = Document::new();
    morphed.primitive()["targets"] = json!([{ "POSITION": 0 }]);
    morphed.spans([0.0, 0.0, 0.0, 1.0, 1.0, 0.0]);
    morphed.0["meshes"][0]["weights"] = json!([0.5]);
    morphed.spans([0.0, 0.0, 0.0, 1.5, 1.5, 0.0]);

    // The joints alone place a skinned mesh.
    let mut skinned = Document::new();
    skinned.primitive()["attributes"]["JOINTS_0"] = skinned.accessor("VEC4", 5121, 3, &[0; 12]).into();
    skinned.primitive()["attributes"]["WEIGHTS_0"] = skinned.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 3]).into();
    let back = skinned.floats("MAT4", &[[1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., -1., 1.]]);
    let nodes = json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, { "translation": [0, 0, 3] }]);
    let skins = json!([{ "joints": [1], "inverseBindMatrices": back }]);
    skinned.with("nodes", nodes).with("skins", skins).spans([0.0, 0.0, 2.0, 1.0, 1.0, 2.0]);
}

#[test]
fn a_material_keeps_its_factors_and_its_vertices_their_linear_colours() {
    let mut document = Document::new();
    document.primitive()["material"] = 0.into();
    document.primitive()["attributes"]["COLOR_0"] = document.floats("VEC4", &[[0.216, 0.0, 1.0, 0.6]; 3]).into();
    let base = json!({ "baseColorFactor": [0.216, 1, 0, 0.8], "roughnessFactor": 0.3 });
    for (mode, alpha_mode, opacity) in [
        ("OPAQUE", AlphaMode::Opaque, 1.0),
        ("BLEND", AlphaMode::Blend, 0.8),
        ("MASK", AlphaMode::Mask { cutoff: 0.625 }, 1.0),
    ] {
        document.0["materials"] = json!([{ "pbrMetallicRoughness": base, "alphaMode": mode }]);
        let mesh = quiet(document.load()).mesh;
        let (material, pbr) = (&mesh.parts[0].material, mesh.parts[0].material.pbr.as_ref().unwrap());
        assert_eq!((material.alpha_mode, material.opacity, material.double_sided), (alpha_mode, opacity, false));
        assert_near(&material.diffuse, &[0.502, 1.0, 0.0], 1e-3);
        assert!(pbr.roughness == 0.3 && matches!(pbr.reflectance, Reflectance::Metallic { metallic: 1.0, .. }));
        assert_eq!(mesh.vertices[0].color, [128, 0, 255, 153]);
    }
}

#[test]
fn files_beside_it_are_found_and_watched_and_none_is_fetched() {
    let (folder, mut document) = (Folder::new(), Document::new());
    document.primitive()["material"] = 0.into();
    let mut document = document
        .with("materials", json!([{ "emissiveFactor": [1, 1, 1], "emissiveTexture": { "index": 0, "texCoord": 1 } }]))
        .with("textures", json!([{ "source": 0, "sampler": 0 }]))
        .with("samplers", json!([{ "magFilter": 9728, "wrapS": 33648, "wrapT": 33071 }]))
        .with("images", json!([{ "uri": "maps/red%20clay.png" }]));
    document.0["buffers"][0]["uri"] = "My%20Data.bin".into();
    let load = |document: &Document| folder.named("a.gltf", document.0.to_string());
    refused(load(&document), "My Data.bin was not found");
    folder.put("my data.bin", bytemuck::cast_slice(&[0_f32, 0., 0., 1., 0., 0., 0., 1., 0.]));
    assert_eq!(warned(load(&document), "red clay.png was not found").mesh.parts[0].material.emissive, [0.0; 3]);
    folder.picture("maps/red clay.png", image::RgbImage::new(2, 2));
    let model = quiet(load(&document));
    let map = model.mesh.parts[0].material.emissive_map.as_ref().unwrap();
    assert!(map.is_nearest && map.wrap == [Wrap::Mirror, Wrap::Clamp]);
    assert_eq!((model.textures, model.files.len()), (1, 3));

    document.0["images"][0]["uri"] = "https://models.invalid/maps/red%20clay.png".into();
    warned(load(&document), "is not fetched from the network");
    document.0["buffers"][0]["uri"] = "https://models.invalid/a.bin".into();
    refused(load(&document), "is not fetched from the network");
}

#[test]
fn all_that_is_left_out_shares_one_warning() {
    let document = Document::new().with("cameras", json!([{}, {}])).with("extensionsUsed", json!(["EXT_lights_ies"]));
    warned(document.load(), "these are left out: EXT_lights_ies, orthographic cameras");
    refused(
        document.with("extensionsRequired", json!(["KHR_texture_basisu"])).load(),
        "requires the extension KHR_texture_basisu",
    );
}

#[test]
fn a_broken_or_boastful_document_is_refused_with_its_cause() {
    let many = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 1 } } });
    let packed = |count: u64| json!({ "EXT_meshopt_compression": { "buffer": 0, "byteLength": 36, "byteStride": 12, "count": count, "mode": "ATTRIBUTES" } });
    for (pointer, value, cause) in [
        ("/asset/version", json!("1.0"), "is glTF version 1.0"),
        ("/nodes/0", json!({ "children": [0] }), "its own ancestor"),
        ("/nodes/0", json!({ "mesh": 5 }), "it names mesh 5, but has 1"),
        ("/nodes/0", json!({ "mesh": "a" }), "is not valid glTF"),
        ("/nodes/0", json!({}), "has no faces"),
        ("/nodes/0", json!({ "mesh": 0, "extensions": many }), "limit of 20 million triangles"),
        ("/accessors/0/count", json!(6), "past the end of its buffer"),
        ("/accessors/0/count", json!(u64::MAX), "limit of 20 million triangles"),
        ("/bufferViews/0", json!({ "extensions": packed(1 << 40) }), "limit of 4000 million bytes"),
        ("/bufferViews/0", json!({ "extensions": packed(1 << 26) }), "meshopt data"),
    ] {
        let mut document = Document::new();
        document.push("accessors", json!({ "type": "VEC3", "componentType": 5126, "count": 30_000_000 }));
        *document.0.pointer_mut(pointer).unwrap() = value;
        refused(document.load(), cause);
    }
    let whole = fs::read(input("pyramid/plain.glb")).unwrap();
    refused(Folder::new().named("a.glb", &whole[..whole.len() - 9]), "cut short");
}

/// With a picture, and this material on its triangle.
fn painted(material: Value) -> Document {
    let mut document = Document::new()
        .with("materials", json!([material]))
        .with("textures", json!([{ "source": 0, "sampler": 0 }]))
        .with("samplers", json!([{ "minFilter": 9729 }]));
    let view = document.view(&fs::read(input("plain_textured/clay.png")).unwrap());
    document.primitive()["material"] = 0.into();
    document.with("images", json!([{ "bufferView": view }]))
}

fn with_attribute<const N: usize>(mut document: Document, name: &str, items: [[f32; N]; 3]) -> Document {
    document.primitive()["attributes"][name] = document.floats(&format!("VEC{N}"), &items).into();
    document
}

#[test]
fn tangents_are_the_files_own_or_else_follow_the_map() {
    let document = with_attribute(painted(json!({ "normalTexture": { "index": 0 } })), "NORMAL", [[0.0, 0.0, 1.0]; 3]);
    // Red runs along y, and the top of the picture lies towards +x.
    let document = with_attribute(document, "TEXCOORD_0", [[0.0, 1.0], [0.0, 0.0], [1.0, 1.0]]);
    assert_near(&quiet(document.load()).mesh.tangents[0], &[0.0, 1.0, 0.0, -1.0], 1e-6);
    let mut document = with_attribute(document, "TANGENT", [[1.0, 0.0, 0.0, 1.0]; 3]);
    assert_eq!(quiet(document.load()).mesh.tangents, [[1.0, 0.0, 0.0, 1.0]; 3]);
    document.0["nodes"][0]["scale"] = json!([-2, 1, 1]);
    assert_eq!(quiet(document.load()).mesh.tangents, [[-1.0, 0.0, 0.0, -1.0]; 3]);
}

#[test]
fn a_material_gets_the_sets_and_the_filter_that_it_names() {
    let document = painted(json!({
        "pbrMetallicRoughness": { "baseColorTexture": { "index": 0, "texCoord": 3 } },
        "emissiveTexture": { "index": 0, "texCoord": 2 },
    }));
    let document = with_attribute(with_attribute(document, "TEXCOORD_2", [[0.25; 2]; 3]), "TEXCOORD_3", [[0.5; 2]; 3]);
    let mesh = quiet(document.load()).mesh;
    let [color, glow] =
        [&mesh.parts[0].material.texture, &mesh.parts[0].material.emissive_map].map(|it| it.clone().unwrap());
    assert_eq!((color.uses_second_uvs, mesh.second_uvs[0]), (true, [0.5; 2]));
    assert_eq!((glow.uses_second_uvs, mesh.vertices[0].uv), (false, [0.25, 0.75]));
    assert_eq!(color.minify, Some(crate::assets::model::mesh::Filter::Linear));
}

#[test]
fn a_hidden_node_hides_all_below_it_and_required_lights_are_left_out() {
    let shown = |visible: bool| json!({ "KHR_node_visibility": { "visible": visible } });
    let nodes = json!([
        { "mesh": 0, "children": [1] },
        { "mesh": 0, "children": [2], "extensions": shown(false) },
        { "mesh": 0, "extensions": shown(true) },
    ]);
    let required = json!(["KHR_node_visibility", "EXT_lights_ies"]);
    let document = Document::new().with("nodes", nodes).with("extensionsRequired", required);
    assert_eq!(warned(document.load(), "left out: EXT_lights_ies").triangles, 1);
}

#[test]
fn a_vrm_avatar_faces_the_front() {
    let avatar = |extension: &str| {
        let document = Document::new().with("extensionsUsed", json!([extension]));
        warned(Folder::new().named("a.vrm", document.0.to_string()), extension).mesh.vertices[0].normal[2]
    };
    assert_eq!(["VRMC_vrm", "VRM"].map(avatar), [1.0, -1.0]);
}

#[test]
fn a_value_of_the_wrong_type_is_named_by_its_key() {
    refused(Document::new().with("nodes", json!([{ "mesh": "a" }])).load(), "nodes[0].mesh: invalid type");
}

#[test]
fn what_a_small_file_claims_is_refused_before_it_is_done() {
    let mut document = Document::new();
    document.0["accessors"][0] = json!({ "type": "VEC3", "componentType": 5126, "count": 600_000 });
    refused(document.load(), "accessor 0 claims 600000 items, but has no data");
    let mut document = Document::new();
    let copies = document.push("accessors", json!({ "type": "VEC3", "componentType": 5126, "count": 19_000_000 }));
    document.0["nodes"][0]["extensions"] = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": copies } } });
    refused(document.load(), "claims 76 million vertices and triangles");
    document.0["accessors"][copies]["count"] = 100_000.into();
    document.primitive()["targets"] = vec![json!({ "POSITION": 0 }); 500].into();
    document.0["meshes"][0]["weights"] = vec![1; 500].into();
    refused(document.load(), "claims 150 million vertices and triangles");
}
