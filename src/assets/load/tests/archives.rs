//! ZIP archives and 3MF packages.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;
use crate::scene::{Scene, UpAxis};

fn zip(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(input(name)).unwrap()
}

#[test]
fn an_archive_opens_as_the_model_in_it() {
    let [obj, mtl, png] = ["model.obj", "model.mtl", "clay.png"].map(|name| sample(&format!("plain_textured/{name}")));
    let (folder, stl) = (Folder::new(), sample("pyramid/binary.stl"));
    let loose = [("a/model.obj", &obj[..]), ("a/model.mtl", &mtl), ("a/model.stl", &stl), ("__MACOSX/a/._b.glb", b"x")];
    let whole = zip(&[&loose[..], &[("a/maps/clay.png", &png)]].concat());
    let nested = zip(&[("source/a.zip", &zip(&loose)), ("textures/clay.png", &png)]);
    for archive in [whole, nested] {
        let model = quiet(folder.named("a.zip", archive));
        assert!(model.mesh.parts[0].material.texture.is_some() && model.files.is_empty());
    }
    let inside = Path::new("a.zip").join("a").join("model.mtl");
    warned(folder.named("a.zip", zip(&loose)), &format!("{}: the texture clay.png was not found", inside.display()));
    warned(folder.named("a.zip", zip(&[("a.stl", &stl), ("b.stl", &stl)])), "holds 2 models");
    quiet(folder.named("b.zip", zip(&[("source/a.zip", &zip(&[("a.stl", &stl)]))])));
    for name in ["a.zip", "b.zip"] {
        let mut scene = Scene::default().settings;
        scene.use_model(&folder.0.path().join(name));
        assert_eq!(scene.objects.0[0].1.up, UpAxis::Z, "{name}");
    }
}

#[test]
fn a_bad_archive_is_refused_by_name() {
    let (folder, stl) = (Folder::new(), sample("pyramid/binary.stl"));
    refused(folder.named("a.zip", zip(&[("a.fbx", b"x"), ("../../b.stl", &stl)])), "a.zip: holds no glTF");
    let mut archive = zip(&[("a.stl", &stl)]);
    refused(folder.named("a.zip", &archive[..60]), "a.zip: cannot be unpacked");
    // The directory's entry claims 4.28 GB.
    let entry = memchr::memmem::rfind(&archive, b"PK\x01\x02").unwrap();
    archive[entry + 27] = 0xff;
    refused(folder.named("a.zip", archive), "limit of 4000 million bytes");
}

fn package(resources: &str, build: &str) -> (Result<Model>, Vec<String>) {
    let corners = r#"<vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/><vertex x="0" y="1" z="0"/>"#;
    let part = format!(
        r##"<model><resources><basematerials id="8"><base displaycolor="#FF0000"/></basematerials>
        <m:colorgroup id="9"><m:color color="#00FF00"/><m:color color="#0000FF80"/></m:colorgroup>
        <object id="1" pid="8" pindex="0"><mesh><vertices>{corners}<vertex x="1" y="1" z="0"/></vertices><triangles>
        <triangle v1="0" v2="1" v3="2"/><triangle v1="1" v2="3" v3="2" pid="9" p1="0" p3="1"/>
        </triangles></mesh></object></resources></model>"##
    );
    let main = format!("<model><resources>{resources}</resources><build>{build}</build></model>");
    let start = br#"<Relationships><Relationship Target="/Main.model" Type="x/3dmodel"/></Relationships>"#;
    let entries = [("_rels/.rels", &start[..]), ("main.model", main.as_bytes()), ("3D/a.model", part.as_bytes())];
    Folder::new().named("a.3mf", zip(&entries))
}

fn group(id: u32, components: &[String]) -> String {
    let components: String = components.iter().map(|attributes| format!("<component {attributes}/>")).collect();
    format!(r#"<object id="{id}"><components>{components}</components></object>"#)
}

const SQUARE: &str = r#"p:path="/3D/a.model" objectid="1""#;

#[test]
fn a_3mf_places_its_components_and_keeps_their_colours() {
    let turned = group(2, &[format!(r#"{SQUARE} transform="0 2 0 -1 0 0 0 0 1 0 0 5""#)]);
    let model = quiet(package(&turned, r#"<item objectid="2" transform="1 0 0 0 1 0 0 0 1 10 0 0"/>"#));
    assert_drawable(&model);
    assert_near(model.bbox.as_flattened(), &[9.0, 0.0, 5.0, 10.0, 2.0, 5.0], 1e-9);
    let colors: Vec<_> = triangles(&model.mesh).map(|corners| corners.map(|corner| corner.color)).collect();
    assert_eq!(colors, [[[255, 0, 0, 255]; 3], [[0, 255, 0, 255], [0, 255, 0, 255], [0, 0, 255, 128]]]);
}

#[test]
fn a_3mf_cannot_nest_for_ever() {
    let twice =
        |id: u32| group(id, &[0, 1].map(|_| if id > 2 { format!(r#"objectid="{}""#, id - 1) } else { SQUARE.into() }));
    refused(package(&(2..60).map(twice).collect::<String>(), r#"<item objectid="59"/>"#), "past the limit");
    refused(package(&group(2, &[r#"objectid="2""#.into()]), r#"<item objectid="2"/>"#), "component of itself");
    refused(package("", r#"<item objectid="2"/>"#), "lacks object 2");
}
