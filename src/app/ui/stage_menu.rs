//! The menu's rows for what a model brings, and for the camera's path.

use egui::{Button, ScrollArea, Ui};

use super::menu::{ROW, command, tick};
use crate::app::session::{Action, Session};
use crate::render::{Frame, model_cameras};
use crate::scene::{AUTO, NONE, Settings};

pub fn change_model(ui: &mut Ui, scene: &mut Settings, session: &Session) {
    let body = scene.central_object().and_then(|(_, object)| session.document.assets.body(object)).cloned();
    if let Some((object, body)) = scene.central_object_mut().zip(body) {
        choose_name(ui, "Animation", &mut object.animation, &body.props.animations, "None: at rest");
        choose_name(ui, "Variant", &mut object.variant, &body.props.variants, "None: its own materials");
    }
}

pub fn change_camera(ui: &mut Ui, scene: &mut Settings, session: &mut Session) {
    if scene.is_flat() {
        return;
    }
    ui.menu_button("Camera", |ui| {
        command(ui, session, "Add this view to the path", "V", Action::AddCameraKey);
        if !scene.camera.path.is_empty() {
            if tick(ui, !session.leaves_path, "Follow the path") {
                (session.leaves_path, session.time) = (!session.leaves_path, 0.0);
            }
            if ui.button("Remove the path").clicked() {
                scene.camera.path.clear();
            }
        }
        let frame: Frame = Frame { scene, assets: &session.document.assets, time: session.time, size: [1; 2] };
        for (name, shot) in model_cameras(frame) {
            // The keys of a framed path would be read in other units afterwards.
            let is_free: bool = !scene.camera.frame || scene.camera.path.is_empty();
            let button = ui.add_enabled(is_free, Button::new(format!("The model's camera {name}")));
            if button.on_disabled_hover_text("Remove the path first").clicked() {
                let camera = &mut scene.camera;
                (camera.position, camera.target, camera.fov) = (shot.position.into(), shot.target.into(), shot.fov);
                camera.frame = false;
            }
        }
    });
}

fn choose_name(ui: &mut Ui, title: &str, chosen: &mut String, names: &[String], none: &str) {
    if names.is_empty() {
        return;
    }
    ui.menu_button(title, |ui| {
        ScrollArea::vertical().max_height(20.0 * ROW).show(ui, |ui| {
            for (number, name) in names.iter().enumerate() {
                // Of two with one name, the later goes by its number.
                let key: String = if names[..number].contains(name) { number.to_string() } else { name.clone() };
                if tick(ui, *chosen == key || *chosen == number.to_string() || number == 0 && chosen == AUTO, name) {
                    *chosen = key;
                }
            }
            if tick(ui, chosen == NONE, none) {
                *chosen = NONE.into();
            }
        });
    });
}
