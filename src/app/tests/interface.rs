use egui::{Context, Event, PointerButton, Pos2, RawInput, Rect, Shape, Ui, vec2};
use nalgebra_glm::Vec2;
use serde_json::json;

use super::*;
use crate::app::ui::{menu, settings};
use crate::overlay::theme;
use crate::scene::walk::each_setting;

const EVERYTHING: &str = "sky.kind = 'color'\n[mirrors.floor]\nfade = 2\n[objects.center]\n[terrain]\n[water]";

/// Runs a pass, and gives each text on show with its middle.
fn pass(egui: &Context, events: Vec<Event>, show: impl FnMut(&mut Ui)) -> Vec<(String, Pos2)> {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 20_000.0)));
    let mut output = egui.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, show);
    output.textures_delta.clear();
    let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
        Shape::Text(text) => Some((text.galley.text().to_owned(), text.visual_bounding_rect().center())),
        _ => None,
    });
    texts.collect()
}

/// Opens the menu and clicks its way along `labels`.
fn choose(session: &mut Session, labels: &[&str]) {
    let egui = Context::default();
    theme::apply(&egui);
    session.apply(Action::Menu(Vec2::new(30.0, 30.0)));
    for label in labels {
        let texts = (0..3).map(|_| pass(&egui, Vec::new(), |ui| menu::show(ui, session))).last().unwrap();
        let pos = texts.iter().rfind(|(text, _)| text == label).unwrap_or_else(|| panic!("{label}: {texts:?}")).1;
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        for event in [Event::PointerMoved(pos), button(true), button(false)] {
            pass(&egui, vec![event], |ui| menu::show(ui, session));
        }
    }
    settle(session);
    assert!(session.menu.is_none(), "{labels:?}");
}

#[test]
fn every_technique_has_a_switch_in_the_menu() {
    let mut session = unsaved(EVERYTHING);
    let choices: [(&[&str], &str, &str); 21] = [
        (&["Central object", "Knot"], "objects.center.shape", "'knot'"),
        (&["Mapping", "Sphere map"], "objects.center.shading", "'sphere-map'"),
        (&["Mapping", "Dynamic cube map"], "objects.center.shading", "'cube-map'"),
        (&["Mapping", "Cube map with parallax"], "objects.center.parallax", "true"),
        (&["Stencil test"], "mirrors.floor.stencil", "false"),
        (&["Clip plane"], "mirrors.floor.clip", "false"),
        (&["Mirrors", "One bounce: the plain mirror"], "render.bounces", "1"),
        (&["Mirrors", "Fading"], "mirrors.floor.fade", "0"),
        (&["Mirrors", "Fading"], "mirrors.floor.fade", "2"),
        (&["Mirrors", "Rough"], "mirrors.floor.roughness", "0.4"),
        (&["Land", "Relief from brightness"], "terrain.bump", "'relief'"),
        (&["Water", "Sky: reflects a plane of sky"], "water.reflection", "'sky'"),
        (&["Water", "Exact Fresnel term"], "water.fresnel", "'exact'"),
        (&["Water", "Soft shore"], "water.shore", "0"),
        (&["Shadows"], "render.shadows", "false"),
        (&["Sky", "Day and night"], "sky.kind", "'day-night'"),
        (&["Effects", "Rain on the window"], "rain.enabled", "true"),
        (&["Effects", "Blur"], "blur.enabled", "true"),
        (&["Effects", "Edges"], "edges.enabled", "true"),
        (&["Effects", "Fog"], "fog.enabled", "true"),
        (&["Wireframe"], "render.wireframe", "true"),
    ];
    for (labels, key, value) in choices {
        let mut wanted = session.document.scene.clone();
        wanted.set(key, value).unwrap();
        assert_ne!(session.document.scene, wanted, "{labels:?}");
        choose(&mut session, labels);
        assert_eq!(session.document.scene, wanted, "{labels:?}");
    }
}

#[test]
fn the_arrows_change_the_item_that_the_menu_selects() {
    let mut session = unsaved("sky.kind = 'color'\n[mirrors.floor]\nalpha = 0.5\n[objects.center]");
    act(&mut session, Action::Alpha(0.25));
    choose(&mut session, &["Alpha of", "Central object"]);
    act(&mut session, Action::Alpha(-7.0));
    let scene = &session.document.scene;
    assert_eq!([scene.mirrors.get("floor").unwrap().alpha, scene.objects.get("center").unwrap().alpha], [0.75, 0.0]);
}

#[test]
fn another_preset_keeps_the_users_model() {
    let (folder, mut session) = (TempDir::new().unwrap(), unsaved("sky.kind = 'color'\n[objects.center]"));
    let model = write(&folder, "sail.obj", TRIANGLE);
    drop_file(&mut session, &model);
    choose(&mut session, &["Scene", "Studio"]);
    assert_eq!((session.title().as_str(), session.document.scene.files()), ("studio - mirrorpool", vec![model]));
    choose(&mut session, &["Scene", "Studio"]);
    assert_eq!(session.document.scene, Scene::preset("studio").unwrap().settings);
}

#[test]
fn the_settings_panel_shows_every_key_with_its_help_and_changes_none_unasked() {
    let mut session = unsaved(&format!("{EVERYTHING}\n[fog]\n[photo.water]\n[rain]\n[blur]\n[edges]\n[turntable]"));
    let (egui, mut before) = (Context::default(), session.document.scene.clone());
    egui.memory_mut(|memory| memory.set_everything_is_visible(true));
    let texts = (0..3).map(|_| pass(&egui, Vec::new(), |ui| settings::show(ui, &mut session))).last().unwrap();
    let is_shown = |wanted: &str| texts.iter().any(|(text, _)| text == wanted);
    each_setting(&mut before, "", &mut |key, field| {
        assert!(is_shown(field.help) && (field.name == "enabled" || is_shown(field.name)), "{key}");
    });
    assert_eq!(session.document.latest(), &before);
}

#[test]
fn the_menu_offers_a_models_clips_and_cameras() {
    let mut document = crate::assets::gltf_fixture::Document::new().with("cameras", json!([{ "perspective": {} }]));
    document.animate("Slide", 0, "translation", &[[0.0; 3], [1.0; 3]]);
    let camera = document.push("nodes", json!({ "name": "Hero", "camera": 0, "translation": [0.5, 0.5, 2] }));
    document.0["scenes"][0]["nodes"] = json!([0, camera]);
    let folder = TempDir::new().unwrap();
    write(&folder, "a.gltf", &document.0.to_string());
    let mut session = opened(&folder, "objects.center.model = 'a.gltf'");
    assert!(session.is_moving());
    choose(&mut session, &["Animation", "None: at rest"]);
    assert!(!session.is_moving());
    choose(&mut session, &["View", "Camera", "The model's camera Hero"]);
    let camera = &session.document.scene.camera;
    assert_eq!((camera.position, camera.target), ([0.0, 0.0, 4.0], [0.0; 3]));
}
