//! Models in each format, as the scene and by flag.

use std::path::Path;

use crate::cli_fixture::{CliFixture, difference};

#[test]
fn each_format_opens_as_the_scene_and_turns_in_the_studio() {
    let place = CliFixture::new();
    let empty = place.render("studio --size 64x36 --set objects.center.alpha=0");
    for (name, up, shading) in [("binary.stl", "z", "phong"), ("text.ply", "z", "phong"), ("draco.glb", "y", "pbr")] {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/inputs/pyramid").join(name);
        place.put(name, std::fs::read(file).unwrap());
        let scene: toml::Table = place.run(&format!("scene {name}")).parse().unwrap();
        let center = &scene["objects"]["center"];
        assert_eq!([center["up"].as_str(), center["shading"].as_str()], [Some(up), Some(shading)]);

        place.run(&format!("render studio --model {name} --size 64x36 --turntable --loop 1 --fps 2 -o %d.png"));
        let [front, back] = ["0.png", "1.png"].map(|frame| place.picture(frame));
        assert!(difference(&front, &empty) > 2.0 && difference(&front, &back) > 0.5, "{name}");
    }
}

#[test]
fn with_no_preset_named_a_model_or_a_photo_is_alone() {
    let place = CliFixture::new();
    place.put("a.obj", crate::cli_fixture::MODEL);
    place.put_photo("a.png", 40, 30);
    for inputs in ["a.obj", "--model a.obj"] {
        let scene: toml::Table = place.run(&format!("scene {inputs}")).parse().unwrap();
        let objects = scene["objects"].as_table().unwrap();
        assert_eq!((objects.len(), objects["center"]["stand"].as_bool()), (1, Some(true)));
    }
    assert!(difference(&place.render("--photo a.png"), &place.picture("a.png")) < 0.5);
}
