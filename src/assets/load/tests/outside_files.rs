//! What a stranger's model may read.

use image::RgbImage;

use super::*;
use crate::scene::paths::absolute;

const FACE: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n";

/// A model in each format, in `download/source`, with a texture of this name.
fn models(folder: &Folder, name: &str) -> [PathBuf; 3] {
    folder.put("download/source/a.mtl", format!("newmtl a\nmap_Kd {name}"));
    let mut document: serde_json::Value =
        serde_json::from_slice(&fs::read(input("pyramid/embedded.gltf")).unwrap()).unwrap();
    document["meshes"][0]["primitives"][0]["material"] = 0.into();
    document["materials"] = serde_json::json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
    document["textures"] = serde_json::json!([{ "source": 0 }]);
    document["images"] = serde_json::json!([{ "uri": name.replace("..", "%2e%2e") }]);
    let columns = ["x", "y", "z", "s", "t"].map(|name| format!("property float {name}\n")).concat();
    let table = format!(
        "ply\nformat ascii 1.0\ncomment TextureFile {name}\nelement vertex 3\n{columns}element face 1\n\
         property list uchar int vertex_indices\nend_header\n0 0 0 0 0\n1 0 0 0 0\n0 1 0 0 0\n3 0 1 2\n"
    );
    [("a.obj", format!("mtllib a.mtl\n{FACE}")), ("a.gltf", document.to_string()), ("a.ply", table)]
        .map(|(file, text)| folder.put(&format!("download/source/{file}"), text))
}

#[test]
fn a_picture_outside_is_read_only_with_leave() {
    let folder = Folder::new();
    let diary = absolute(&folder.picture("private/diary.png", RgbImage::new(2, 2)));
    let private = diary.parent().unwrap();
    let mut names = vec!["../../private/diary.png", diary.to_str().unwrap()];
    #[cfg(unix)]
    {
        folder.put("download/source/empty", "");
        std::os::unix::fs::symlink(&diary, folder.0.path().join("download/source/link.png")).unwrap();
        std::os::unix::fs::symlink(private, folder.0.path().join("download/textures")).unwrap();
        names.extend(["link.png", "../textures/diary.png"]);
    }
    for model in names.into_iter().flat_map(|name| models(&folder, name)) {
        let report = Report::default();
        let loaded = (load_model(&model, &Default::default(), MAX_SIDE, &report), report.take_warnings());
        let refused = warned(loaded, &format!("--textures \"{}\"", private.display()));
        assert!(refused.textures == 0 && refused.mesh.parts[0].material.texture.is_none());
        assert_eq!(report.take_withheld()[0].folder, private);
        let allowed = quiet(reported(|report| {
            load_model(
                &model,
                &crate::assets::ModelOptions { textures: Some(private.into()), ..Default::default() },
                MAX_SIDE,
                report,
            )
        }));
        assert!(allowed.mesh.parts[0].material.texture.is_some());
    }
}

#[test]
fn the_usual_folders_are_read_and_come_before_a_path_that_leads_out() {
    let folder = Folder::new();
    for name in ["download/Textures/a.png", "download/source/deep/b.png", "download/source/c.png", "private/c.png"] {
        folder.picture(name, RgbImage::new(2, 2));
    }
    for name in ["../Textures/a.png", "deep/b.png", "../../private/c.png"] {
        for model in models(&folder, name) {
            assert_eq!(quiet(reported(|report| load_model(&model, &Default::default(), MAX_SIDE, report))).textures, 1);
        }
    }
}
