//! OBJ geometry.

use std::f64::consts::TAU;
use std::fmt::Write;

use nalgebra_glm::Vec3;

use super::{Folder, assert_drawable, assert_near, facing, quiet, refused, triangles, warned};

const SQUARE: &str = "v 0 0 0\nv 2.5 0 0\nv 2.5 2 0\nv 0 2 0\nf 1 2 \\\n3 4\n";

#[test]
fn every_spelling_of_a_square_gives_the_same_mesh() {
    let folder = Folder::new();
    let wanted = quiet(folder.model(SQUARE));
    assert_eq!((wanted.triangles, wanted.area), (2, 5.0));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{SQUARE}").encode_utf16().flat_map(bytes).collect();
    let texts = [
        SQUARE.replace('\n', "\r"),
        SQUARE.replace('\n', "\r\n"),
        SQUARE.replace('\n', "\r\r\n"),
        SQUARE.replace('\n', " \t\n  "),
        SQUARE.replace(' ', "\u{a0}"),
        SQUARE.replace("\nv", "\n\u{feff}v"),
        SQUARE.replace("0\n", "0# C:\\models\\\n"),
        SQUARE.replace("0\n", "0 1.0\n"),
        SQUARE.replace("2.5", "+25E-001"),
        SQUARE.replace("2.5", "2,5"),
        SQUARE.replace("2.5 ", "2.5, "),
        SQUARE.replace("f 1 2", "f -4/ -3//"),
        SQUARE.replace("f 1 2", "f 1/0/0 2/0/0"),
        SQUARE.to_uppercase(),
        SQUARE.trim_end().to_owned(),
        format!("{SQUARE}\u{1a}\0\0\0"),
        format!("f 1 2 3 4\n{}", SQUARE.split_once('f').unwrap().0),
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        println!("{}", text.escape_ascii());
        let model = quiet(folder.model(text));
        assert_eq!((&model.mesh.vertices, &model.mesh.indices), (&wanted.mesh.vertices, &wanted.mesh.indices));
        assert_eq!(model.bbox, wanted.bbox);
    }
}

#[test]
fn a_refusal_names_its_cause_and_its_line() {
    let folder = Folder::new();
    refused(folder.model(format!("{SQUARE}f 1 2 9\n").replace('\n', "\r\n")), "obj:7: the face names vertex 9");
    refused(folder.model(format!("{SQUARE}f 0 1 2\n")), "obj:7: the face's corner \"0\"");
    refused(folder.model(format!("{SQUARE}f 1 2 -5\n")), "obj:7: the face's corner \"-5\"");
    refused(folder.model("v 0 0 0\nv 1 x 0\nv 0 1 0\nf 1 2 3"), "see line 2");
    refused(folder.model("v 0 0 0\nf 1 1 1"), "an area");
    refused(folder.model("v 0 0 0\nv 1 0 0\nl 1 2"), "has no faces");
    refused(folder.model(SQUARE.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), "byte-order mark");
    refused(folder.model("ply\nformat ascii 1.0\n"), "is a PLY model; end its name in .ply");
    refused(folder.model("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull");
    refused(folder.model(""), "is empty");
}

#[test]
fn a_face_with_a_bad_number_is_left_out_and_moves_nothing() {
    let folder = Folder::new();
    for bad in ["nan", "-inf", "1.#QNAN0", "-1.#IND00", "1e999", "?", ""] {
        let model = warned(folder.model(format!("{SQUARE}v 90 90 {bad}\nf 1 2 5\n")), "line 7");
        assert_eq!((model.triangles, model.bbox), (2, [[0.0; 3], [2.5, 2.0, 0.0]]));
    }
}

#[test]
fn a_model_with_nothing_to_show_says_so() {
    assert_drawable(&warned(Folder::new().model("v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3"), "nothing will show"));
}

#[test]
fn concave_faces_keep_their_area_and_their_side_in_any_plane() {
    let (folder, mut random) = (Folder::new(), fastrand::Rng::with_seed(1));
    for _ in 0..100 {
        let mut direction = || nalgebra_glm::DVec3::from_fn(|_, _| random.f64() - 0.5);
        let normal = direction().normalize();
        let across = normal.cross(&direction()).normalize();
        let radii: Vec<f64> = (0..random.usize(4..40)).map(|_| 0.1 + random.f64()).collect();
        let step = TAU / radii.len() as f64;
        let (mut text, mut face, mut area) = (String::new(), "f".to_owned(), 0.0);
        for (index, radius) in radii.iter().enumerate() {
            let (sin, cos) = (step * index as f64).sin_cos();
            let point = (across * cos + normal.cross(&across) * sin) * *radius;
            writeln!(text, "v {} {} {}", point.x, point.y, point.z).unwrap();
            write!(face, " {}", index + 1).unwrap();
            area += radius * radii[(index + 1) % radii.len()] * step.sin() / 2.0;
        }
        let model = quiet(folder.model(text + &face));
        assert_near(&[model.area], &[area], 1e-9);
        assert!(triangles(&model.mesh).all(|triangle| facing(&triangle).dot(&normal.cast()) > 0.9));
    }
}

#[test]
fn a_gentle_fold_is_smooth_across_a_texture_seam_unless_the_file_says_otherwise() {
    let folder = Folder::new();
    let ridge = |drop: f32, first: &str, second: &str| {
        let points = format!("v 0 0 0\nv 0 0 1\nv 1 -{drop} 0\nv -1 -{drop} 0\nvt 0 0\nvt 1 1\n");
        let model = quiet(folder.model(format!("{points}{first}\nf 1/1 2/1 3/1\n{second}\nf 2/2 1/2 4/2\n")));
        let mut on_ridge = triangles(&model.mesh).flatten().filter(|vertex| vertex.position[0] == 0.0);
        on_ridge.all(|vertex| vertex.normal[1] > 0.9999)
    };
    assert!(ridge(0.2, "", "") && ridge(2.0, "s 1", "") && ridge(2.0, "s on", "g other"));
    assert!(!ridge(2.0, "", "") && !ridge(0.2, "s off", "") && !ridge(0.2, "s 0", "") && !ridge(0.2, "s 1", "s 2"));
}

#[test]
fn a_face_is_wound_to_agree_with_its_normals() {
    let model = quiet(Folder::new().model("v 0 0 0\nv 1 0 0\nv 0 1 0\nvn 0 0 -5\nf 1//1 2//1 3//1"));
    let triangle = triangles(&model.mesh).next().unwrap();
    assert_eq!((facing(&triangle), triangle[0].normal), (-Vec3::z(), [0.0, 0.0, -1.0]));
}

#[test]
fn survey_coordinates_keep_their_millimetres() {
    let text = "v 512345.001 5412345.001 0\nv 512345.005 5412345.001 0\nv 512345.002 5412345.003 0\nf 1 2 3";
    let model = quiet(Folder::new().model(text));
    assert_near(&model.mesh.vertices[2].position, &[-0.5, 0.5, 0.0], 1e-5);
}

#[test]
fn only_the_vertices_that_have_colours_get_them() {
    let model = quiet(Folder::new().model("v 0 0 0\nv 1 0 0 1 0 0\nv 0 1 0 0 0 0\nf 1 2 3"));
    let colors = triangles(&model.mesh).next().unwrap().map(|vertex| vertex.color);
    assert_eq!(colors, [[255; 4], [255, 0, 0, 255], [0, 0, 0, 255]]);
}

#[test]
fn faces_keep_their_materials_and_coordinates_through_many_batches() {
    let folder = Folder::new();
    folder.put("model.mtl", "newmtl 0\nKd 0\nnewmtl 1\nKd 1\n");
    let mut text = "mtllib model.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nvt 0.5 0.5\n".to_owned();
    for face in 0..100_000 {
        let is_odd = face < 1000 && face % 3 == 0 || face == 90_000;
        text += if is_odd { "usemtl 1\nf 1/1 2/1 4/1\nusemtl 0\n" } else { "f 1 2 3\n" };
    }
    let model = quiet(folder.model(text));
    assert_drawable(&model);
    assert_eq!(model.triangles, 100_000);
    for part in &model.mesh.parts {
        for &index in model.mesh.indices_of(part) {
            assert_eq!(model.mesh.vertices[index as usize].uv, [part.material.diffuse[0] / 2.0; 2]);
        }
    }
}
