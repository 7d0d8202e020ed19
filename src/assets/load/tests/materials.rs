//! MTL files and their textures.

use std::sync::Arc;

use image::{GrayImage, Luma, Rgb, RgbImage, Rgba, RgbaImage};

use super::{Folder, assert_near, quiet, warned};
use crate::assets::load::model::Model;
use crate::assets::model::mesh::{AlphaMode, Material};
use crate::error::Result;

const POINTS: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

/// A triangle in a material that consists of `statements`.
fn painted(folder: &Folder, statements: impl AsRef<[u8]>) -> (Result<Material>, Vec<String>) {
    folder.put("paint.mtl", [b"newmtl paint\n", statements.as_ref()].concat());
    let (model, warnings) = folder.model(format!("mtllib paint.mtl\n{POINTS}usemtl paint\nf 1 2 3\n"));
    (model.map(|model| model.mesh.parts[0].material.clone()), warnings)
}

fn plain(color: [u8; 3]) -> RgbImage {
    RgbImage::from_pixel(2, 2, Rgb(color))
}

fn reds(model: &Model) -> Vec<f32> {
    model.mesh.parts.iter().map(|part| part.material.diffuse[0]).collect()
}

#[test]
fn colours_and_opacity_are_read_as_exporters_write_them() {
    let folder = Folder::new();
    for statement in ["Kd 1 0.2 0", "\tKD 1,0 0,2 0,0", "Kd 255 51 0", "Kd 1.5 0.2 -1 # red", "Kd 1 0.2 0 1"] {
        assert_near(&quiet(painted(&folder, statement)).diffuse, &[1.0, 0.2, 0.0], 1e-6);
    }
    for statements in ["d 0.25", "d -halo 0.25", "Tr 0.75", "Tr 0.25\nd 0.25", "d 0.25\nTr 0"] {
        assert_eq!(quiet(painted(&folder, statements)).opacity, 0.25);
    }
    assert_eq!(warned(painted(&folder, "Tr 1"), "fully transparent").opacity, 1.0);
    assert_eq!(warned(painted(&folder, "Ks spectral gold.rfl\nKd 0.5"), "line 2").diffuse, [0.5; 3]);
}

#[test]
fn names_in_an_old_code_page_stay_apart() {
    let folder = Folder::new();
    // Two Russian words of six letters, in Windows-1251.
    let (wood, metal): (&[u8], &[u8]) = (b"\xc4\xe5\xf0\xe5\xe2\xee", b"\xcc\xe5\xf2\xe0\xeb\xeb");
    folder.put("a.mtl", [b"newmtl ", wood, b"\nKd 0.25\nnewmtl ", metal, b"\nKd 0.5\n"].concat());
    let text = [POINTS.as_bytes(), b"mtllib a.mtl\nusemtl ", wood, b"\nf 1 2 3\nusemtl ", metal, b"\nf 1 2 3\n"];
    assert_eq!(reds(&quiet(folder.model(text.concat()))), [0.25, 0.5]);
}

#[test]
fn names_may_hold_spaces_and_number_signs() {
    let folder = Folder::new();
    folder.put("a.mtl", "newmtl Material #1\nKd 0.25\nnewmtl Material #2\nKd 0.5\nnewmtl old_oak\nKd 0.75\n");
    let faces = ["Material #1", "Material #2", "Old Oak # legs"].map(|name| format!("usemtl {name}\nf 1 2 3\n"));
    let model = quiet(folder.model(format!("mtllib \"a.mtl\"\n{POINTS}{}", faces.concat())));
    assert_eq!(reds(&model), [0.25, 0.5, 0.75]);
}

#[test]
fn a_model_that_names_no_library_gets_its_namesake() {
    let folder = Folder::new();
    folder.put("model.mtl", "newmtl a\nKd 0.25\n");
    assert_eq!(reds(&warned(folder.model(format!("{POINTS}usemtl a\nf 1 2 3")), "model.mtl")), [0.25]);
}

#[test]
fn a_texture_is_found_however_its_path_was_written() {
    let folder = Folder::new();
    folder.picture("Textures/T\u{fc}r 2.png", plain([9, 8, 7]));
    let paths: [&[u8]; 6] = [
        "T\u{fc}r 2.png".as_bytes(),
        "\".\\\\textures\\\\T\u{dc}R 2.PNG\"".as_bytes(),
        "D:\\Work\\Textures\\T\u{fc}r 2.png".as_bytes(),
        "/home/someone/Textures/T\u{fc}r%202.png".as_bytes(),
        "-clamp on -mm 0 1 -s 1 -t 0 0 0 Textures/T\u{fc}r 2.png".as_bytes(),
        "Textures/T\u{fc}r 2.png -bm 1 # the door".as_bytes(),
    ];
    for path in paths {
        let texture = quiet(painted(&folder, [b"map_Kd ", path].concat())).texture.unwrap();
        assert_eq!(texture.picture.get_pixel(0, 0).0, [9, 8, 7, 255]);
    }
    assert!(warned(painted(&folder, b"map_Kd T\xfcr 2.png"), "T\u{fffd}r 2.png was not found").texture.is_none());
}

#[test]
fn a_missing_or_damaged_file_warns_once_and_is_watched() {
    let folder = Folder::new();
    let text = format!("mtllib a.mtl\nmtllib a.mtl\n{POINTS}usemtl a\nf 1 2 3\nusemtl b\nf 1 2 3\n");
    assert!(warned(folder.model(&text), "a.mtl was not found").files.iter().any(|file| file.ends_with("a.mtl")));
    folder.put("a.mtl", "newmtl a\nmap_Kd oak.png\nnewmtl b\nmap_Kd oak.png\n");
    assert!(warned(folder.model(&text), "oak.png was not found").files.iter().any(|file| file.ends_with("oak.png")));
    folder.put("oak.png", "8BPS");
    warned(folder.model(&text), "Photoshop");

    folder.picture("oak.png", plain([1; 3]));
    let parts = quiet(folder.model(&text)).mesh.parts;
    let [a, b] = [0, 1].map(|part| &parts[part].material.texture.as_ref().unwrap().picture);
    assert!(Arc::ptr_eq(a, b));
}

#[test]
fn a_bump_map_holds_heights_if_it_is_grey_and_normals_if_it_is_blue() {
    let folder = Folder::new();
    folder.picture("grey.png", plain([200; 3]));
    folder.picture("blue.png", plain([128, 128, 255]));
    let heights = quiet(painted(&folder, "bump -bm 0.5 grey.png"));
    assert!(heights.normal_map.is_none() && heights.height_map.unwrap().strength == 0.5);
    for keyword in ["map_Bump", "norm"] {
        let normals = quiet(painted(&folder, format!("{keyword} blue.png")));
        assert!(normals.normal_map.is_some() && normals.height_map.is_none());
    }
}

#[test]
fn holes_come_from_alpha_or_from_an_opacity_map() {
    let folder = Folder::new();
    folder.picture("leaf.png", RgbaImage::from_fn(2, 2, |x, _| Rgba([0, 90, 0, 255 * x as u8])));
    folder.picture("green.png", plain([0, 90, 0]));
    folder.picture("holes.png", GrayImage::from_fn(2, 2, |x, _| Luma([255 * x as u8])));
    let leaves =
        ["leaf.png", "leaf.png\nmap_d leaf.png", "green.png\nmap_d leaf.png", "green.png\nmap_d holes.png\nd 0"];
    for maps in leaves {
        let material = quiet(painted(&folder, format!("map_Kd {maps}")));
        assert!(material.alpha_mode == AlphaMode::CUTOUT && material.opacity == 1.0, "{maps}");
        assert_eq!(material.texture.unwrap().picture.as_raw()[..8], [0, 90, 0, 0, 0, 90, 0, 255]);
    }
    for (alpha, opacity) in [(51, 0.2), (0, 1.0)] {
        folder.picture("even.png", RgbaImage::from_pixel(2, 2, Rgba([9, 9, 9, alpha])));
        let material = quiet(painted(&folder, "map_Kd even.png"));
        assert!(material.alpha_mode == AlphaMode::Opaque && material.opacity == opacity);
    }
}

#[test]
fn an_alpha_that_is_partly_clear_over_an_area_is_blended() {
    let folder = Folder::new();
    folder.picture("pane.png", RgbaImage::from_fn(16, 16, |x, _| Rgba([9, 9, 9, if x < 8 { 255 } else { 90 }])));
    assert_eq!(quiet(painted(&folder, "map_Kd pane.png")).alpha_mode, AlphaMode::Blend);
    let soft_edge = |x: u32| (x as i32 * 64 - 400).clamp(0, 255) as u8;
    folder.picture("leaf.png", RgbaImage::from_fn(16, 16, |x, _| Rgba([9, 9, 9, soft_edge(x)])));
    assert_eq!(quiet(painted(&folder, "map_Kd leaf.png")).alpha_mode, AlphaMode::CUTOUT);
}

#[test]
fn a_thousand_missing_textures_give_three_warnings() {
    let folder = Folder::new();
    folder.put("a.mtl", (0..1000).map(|n| format!("newmtl {n}\nmap_Kd {n}.png\n")).collect::<String>());
    let faces: String = (0..1000).map(|n| format!("usemtl {n}\nf 1 2 3\n")).collect();
    let (_, warnings) = folder.model(format!("mtllib a.mtl\n{POINTS}{faces}"));
    assert!(warnings.len() == 3 && warnings[2].ends_with("(and 997 more like this)"), "{warnings:?}");
}

#[test]
fn polypaint_colours_each_objects_vertices_in_turn() {
    let text = format!("{POINTS}f 1 2 3\n{POINTS}#MRGB ffe63c14ff000000\n#MRGB 00010203\nf 6 5 4\n");
    let mesh = quiet(Folder::new().model(text)).mesh;
    let colors: Vec<_> = mesh.indices.iter().map(|&index| mesh.vertices[index as usize].color).collect();
    assert_eq!(colors, [[255; 4], [255; 4], [255; 4], [1, 2, 3, 255], [0, 0, 0, 255], [230, 60, 20, 255]]);
}

#[test]
fn roughness_and_metal_are_read_as_numbers_and_as_maps() {
    use crate::assets::model::mesh::Reflectance;

    let folder = Folder::new();
    folder.picture("grey.png", image::GrayImage::from_pixel(2, 2, image::Luma([60])));
    let load = |lines: &str| {
        folder.put("a.mtl", format!("newmtl a\n{lines}"));
        let model = quiet(folder.model("mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"));
        let pbr = model.mesh.parts[0].material.pbr.clone()?;
        Some((pbr.roughness, pbr.reflectance, pbr.roughness_map.as_ref().map(|map| map.picture[(0, 0)].0)))
    };
    assert_eq!(load("Kd 1"), None);
    assert_eq!(load("Pr 0.25\nPm 1"), Some((0.25, Reflectance::plain(1.0), None)));
    assert_eq!(
        load("Pr 0.25\nPm 0\nmap_Pm grey.png"),
        Some((0.25, Reflectance::plain(1.0), Some([255, 255, 60, 255])))
    );
}
