//! STL and PLY, as programs write them.

use std::fs;

use image::{Rgb, RgbImage};

use super::*;

fn pyramid(name: &str) -> Vec<u8> {
    fs::read(input("pyramid").join(name)).unwrap()
}

fn pyramid_text(name: &str) -> String {
    String::from_utf8(pyramid(name)).unwrap()
}

#[track_caller]
fn assert_pyramid(model: &Model) {
    assert_drawable(model);
    assert_eq!(model.triangles, 4);
    assert_near(&[model.area], &[6.0 + 12_f64.sqrt()], 1e-3);
    assert_near(model.bbox.as_flattened(), &[0.0, 0.0, 0.0, 2.0, 2.0, 2.0], 1e-3);
    // Each face looks away from the inside, and its edges are sharp.
    for triangle in triangles(&model.mesh) {
        assert!(facing(&triangle).dot(&(Vec3::from(triangle[0].position) + Vec3::repeat(0.5))) > 0.0);
        assert!(
            triangle.iter().all(|vertex| facing(&triangle).dot(&Vec3::from(vertex.normal)) > 0.999)
                || model.mesh.parts[0].material.is_faceted
        );
    }
}

#[test]
fn every_format_gives_the_same_pyramid() {
    let names = "text.stl binary.stl text.ply little.ply big.ply embedded.gltf plain.glb draco.glb meshopt.glb";
    for name in names.split(' ') {
        println!("{name}");
        assert_pyramid(&quiet(Folder::new().named(&name.to_uppercase(), pyramid(name))));
    }
}

#[test]
fn stl_is_read_however_it_was_saved() {
    let (folder, text, binary) = (Folder::new(), pyramid_text("text.stl"), pyramid("binary.stl"));
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        text.replace('\n', "\r\n").to_uppercase(),
        format!("\u{feff}\n  {}", text.replace('.', ",")),
        text.replacen("endfacet\n", "endfacet\nendsolid\nsolid vertex paint\n", 1),
        text.replace("\nvertex", " vertex").replace("endsolid a\n", ""),
    ];
    let uncounted = [&binary[..80], &[0; 4], &binary[84..]].concat();
    for contents in texts.map(String::into_bytes).into_iter().chain([utf16, uncounted, [&binary[..], b"\r\n"].concat()])
    {
        assert_pyramid(&quiet(folder.named("a.stl", contents)));
    }
    refused(folder.named("a.stl", &binary[..200]), "it holds 2 of 4 triangles");
    refused(folder.named("a.stl", &text[..text.rfind("endloop").unwrap()]), "cut short");
    refused(folder.named("a.stl", [&binary[..80], &[255; 4], &binary[84..]].concat()), "past the limit of 20 million");
    refused(folder.named("a.stl", "solid a\nendsolid a\n"), "holds no triangles");
}

#[test]
fn a_curved_stl_is_smooth() {
    let corner =
        |step: u8, z: u8| format!("vertex {} {} {z}\n", (f32::from(step) * 0.2).cos(), (f32::from(step) * 0.2).sin());
    let facet = |step| {
        format!(
            "facet\nouter loop\n{}{}{}{}endloop\n",
            corner(step, 0),
            corner(step + 1, 0),
            corner(step + 1, 1),
            corner(step, 1)
        )
    };
    let wall = quiet(Folder::new().named("a.stl", format!("solid\n{}{}", facet(0), facet(1))));
    assert_eq!(wall.mesh.vertices.len(), 6);
    assert_near(&wall.mesh.vertices[1].normal, &[0.2_f64.cos(), 0.2_f64.sin(), 0.0], 1e-4);
}

#[test]
fn ply_keeps_its_vertex_colours_in_any_type() {
    let (folder, text) = (Folder::new(), pyramid_text("text.ply"));
    let floats = text.replace("property uchar", "property float");
    let shares = floats.replace("255", "1").replace("51 102 153", "0.2 0.4 .6");
    let untidy = text.replace("element vertex", "Made by hand\nelement vertex").replace('\n', " \r\n\r\n");
    let texts = [floats, shares, untidy, text.replace('\n', "\r")].map(String::into_bytes);
    for contents in texts.into_iter().chain(["little.ply", "big.ply"].map(pyramid)) {
        let model = quiet(folder.named("a.ply", contents));
        assert_pyramid(&model);
        let mut tips = model.mesh.vertices.iter().filter(|vertex| vertex.position[2] == 1.0).peekable();
        assert!(tips.peek().is_some() && tips.all(|vertex| vertex.color == [51, 102, 153, 255]));
        assert_eq!(model.mesh.parts[0].material.diffuse, [1.0; 3]);
    }
}

const SQUARE: &str = "ply\nformat ascii 1.0\ncomment TextureFile Scan 1.png\nelement vertex 5\nproperty double x\n\
    property double y\nproperty double z\n";
const CORNERS: &str = "end_header\n5000000 0 0\n5000000.01 0 0\n5000000.01 0.01 0\n5000000 0.01 0\n9 9 9\n";

#[test]
fn a_scan_has_its_texture_and_its_detail_far_from_zero() {
    let folder = Folder::new();
    let faces = "element face 1\nproperty list uchar int vertex_index\nproperty list uchar float texcoord\n";
    let text = format!("{SQUARE}{faces}{CORNERS}4 0 1 2 3 8 0 0 1 0 1 0.5 0 0.5\n");
    warned(folder.named("a.ply", &text), "Scan 1.png was not found");
    let picture = folder.picture("Scan 1.png", RgbImage::from_pixel(2, 2, Rgb([1, 2, 3])));
    let model = quiet(folder.named("a.ply", &text));
    assert_eq!((model.triangles, model.textures, model.mesh.vertices.len()), (2, 1, 4));
    assert_near(&model.mesh.vertices[2].position, &[1.0, 1.0, 0.0], 1e-5);
    assert_eq!(model.mesh.vertices[2].uv, [1.0, 0.5]);
    assert_eq!(model.files[0].file_name(), picture.file_name());
}

#[test]
fn faces_may_have_colours_or_come_in_strips() {
    let folder = Folder::new();
    let faces = "element face 2\nproperty list uchar int vertex_indices\nproperty uchar r\nproperty uchar g\nproperty uchar b\n";
    let painted = quiet(folder.named("a.ply", format!("{SQUARE}{faces}{CORNERS}3 0 1 2 255 0 0\n3 0 2 3 0 0 255\n")));
    let colors: Vec<_> = triangles(&painted.mesh).map(|triangle| triangle.map(|vertex| vertex.color)).collect();
    assert_eq!(colors, [[[255, 0, 0, 255]; 3], [[0, 0, 255, 255]; 3]]);
    let strips = "element tristrips 1\nproperty list int int vertex_indices\n";
    let strip = quiet(folder.named("a.ply", format!("{SQUARE}{strips}{CORNERS}5 0 1 3 2 -1\n")));
    assert_eq!(triangles(&strip.mesh).map(|triangle| facing(&triangle).z).collect::<Vec<_>>(), [1.0; 2]);
}

#[test]
fn a_bad_ply_is_refused_with_its_cause() {
    let (folder, text) = (Folder::new(), pyramid_text("text.ply"));
    refused(folder.named("a.ply", format!("{SQUARE}{CORNERS}")), "is a point cloud");
    for (from, to, cause) in [
        ("face 4", "face 0", "is a point cloud"),
        ("face 4", "face 19000000", "cut short"),
        ("face 4", "face 20000001", "limit of 20 million triangles"),
        ("vertex 4", "vertex 99999999999", "limit of 60 million vertices"),
        ("3 1 2 3", "3 1 2 4", "not among its 4"),
        ("3 1 2 3", "3 1 2 -1", "not among its 4"),
        ("3 1 2 3", "3 1 2", "ply:20: has fewer numbers"),
        ("float y", "real y", "ply:5: "),
    ] {
        refused(folder.named("a.ply", text.replace(from, to)), cause);
    }
}

/// Two triangles that meet at a shallow ridge, with these spare bytes.
fn ridge(title: &[u8], words: [u16; 2], is_reversed: bool) -> Mesh {
    let mut faces: [[[f32; 3]; 3]; 2] =
        [[[0.0; 3], [0.0, 1.0, 0.0], [-1.0, 0.0, -0.2]], [[0.0; 3], [1.0, 0.0, -0.2], [0.0, 1.0, 0.0]]];
    if is_reversed {
        faces[1].swap(1, 2);
    }
    let mut bytes = [title, &[0; 80][title.len()..], &2_u32.to_le_bytes()].concat();
    for (face, word) in faces.iter().zip(words) {
        bytes.extend([&[0; 12], bytemuck::cast_slice(face), &word.to_le_bytes()].concat());
    }
    quiet(Folder::new().named("a.stl", bytes)).mesh
}

#[test]
fn stl_has_colours_by_either_custom() {
    let colors = |title: &[u8], words| Vec::from_iter(triangles(&ridge(title, words, false)).map(|it| it[0].color));
    assert_eq!(colors(b"COLOR=\x01\x02\x03\xff", [31, 0x8000]), [[255, 0, 0, 255], [1, 2, 3, 255]]);
    assert_eq!(colors(b"COLOR=\x01\x02\x03\xff", [0, 0]), [[1, 2, 3, 255]; 2]);
    assert_eq!(colors(b"", [0x8000 | 31, 0]), [[0, 0, 255, 255], [153, 153, 153, 255]]);
    assert_eq!(colors(b"", [0, 0x2020]), [[255; 4]; 2]);
}

#[test]
fn a_face_that_is_wound_the_other_way_is_smooth_with_its_neighbour() {
    let on_ridge = Vec::from_iter(triangles(&ridge(b"", [0; 2], true)).flat_map(|corners| corners[0].normal));
    assert_near(&on_ridge, &[0.0, 0.0, 1.0, 0.0, 0.0, -1.0], 1e-6);
}

#[test]
fn ply_has_alpha_and_wide_integers() {
    let load = |alpha: u8| {
        let colors = ["red", "green", "blue", "alpha"].map(|name| format!("property uchar {name}\n")).concat();
        let mut bytes = format!(
            "ply\nformat binary_big_endian 1.0\nelement vertex 3\nproperty int64 x\nproperty int64 y\nproperty int64 z\n\
             {colors}element face 1\nproperty list uint64 uint64 vertex_indices\nend_header\n"
        )
        .into_bytes();
        for point in [[0_i64; 3], [-2, 0, 0], [0, 1, 0]] {
            bytes.extend(point.into_iter().flat_map(i64::to_be_bytes).chain([10, 20, 30, alpha]));
        }
        bytes.extend([3, 0, 1, 2].into_iter().flat_map(u64::to_be_bytes));
        let model = quiet(Folder::new().named("a.ply", bytes));
        (model.area, model.mesh.vertices[0].color, model.mesh.parts[0].material.is_translucent())
    };
    assert_eq!(load(100), (1.0, [10, 20, 30, 100], true));
    assert_eq!([load(0), load(255)], [(1.0, [10, 20, 30, 255], false); 2]);
}
