//! The right-click menu. It offers what the scene has.

use egui::containers::menu::menu_style;
use egui::{Align, Button, Id, Layout, Popup, PopupKind, ScrollArea, Style, TextWrapMode, Ui, vec2};

use super::panel::TABS;
use super::stage_menu::{change_camera, change_model};
use super::widgets::{capitalised, edit_scene, name_of, point};
use crate::app::session::{Action, Demonstration, Direction, DragMode, FilePurpose, Item, NewThing, Session, Tab};
use crate::assets::FileKind;
use crate::overlay::theme::ACCENT;
use crate::render::Buffer;
use crate::scene::Switched;
use crate::scene::declare::Choice;
use crate::scene::{
    Bump, Crop, Fresnel, Mirror, Mistake, Optional, Reflection, Scene, Settings, Shading, Shape, SkyKind, Source,
    UpAxis, Water, WaterSource,
};

const WIDTH: f32 = 220.0;
pub(super) const ROW: f32 = 24.0;
/// Room for the tick, before each label.
const GUTTER: f32 = 24.0;
const USUAL_FADE: f32 = 3.0;
const USUAL_ROUGHNESS: f32 = 0.4;
const USUAL_RAIN: f32 = 0.6;

/// Reaches a number in a table that switches something off at 0.
type Amount<Table> = fn(&mut Table) -> &mut f32;

pub fn show(ui: &Ui, session: &mut Session) {
    let Some(at) = session.menu else { return };
    let mut is_open = true;
    let popup = Popup::new(Id::unique("menu"), ui.ctx().clone(), point(ui, at), ui.layer_id());
    let popup = popup.kind(PopupKind::Menu).layout(Layout::top_down_justified(Align::Min)).style(style);
    popup.open_bool(&mut is_open).show(|ui| {
        ui.set_width(WIDTH);
        // In a small window, the rows scroll.
        let height = (ui.content_rect().height() - ROW).max(ROW);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| rows(ui, session));
    });
    if !is_open {
        session.menu = None;
    }
}

fn rows(ui: &mut Ui, session: &mut Session) {
    edit_scene(session, Action::Replace, |scene, session| {
        choose_handles(ui, scene, session);
        change_object(ui, scene, session);
        change_model(ui, scene, session);
        change_mirrors(ui, scene, &session.document.origin.scene);
        change_landscape(ui, scene, session);
        change_photo(ui, scene, session);
        ui.separator();
        change_scene(ui, scene, session);
    });
    ui.separator();
    commands(ui, session);
}

fn style(style: &mut Style) {
    menu_style(style);
    style.spacing.button_padding = vec2(GUTTER, 0.0);
    style.spacing.interact_size.y = ROW;
    style.spacing.item_spacing.y = 0.0;
    style.wrap_mode = Some(TextWrapMode::Extend);
}

fn choose_handles(ui: &mut Ui, scene: &Settings, session: &mut Session) {
    let (items, drags) = (Item::all_in(scene), DragMode::all_in(scene));
    if !items.is_empty() {
        ui.menu_button("Alpha of", |ui| {
            ScrollArea::vertical().max_height(20.0 * ROW).show(ui, |ui| {
                for item in items {
                    if tick(ui, session.item().as_ref() == Some(&item), &capitalised(item.label())) {
                        (session.chosen_item, session.clicked) = (Some(item), None);
                    }
                }
            });
        });
    }
    if drags.len() > 1 {
        ui.menu_button("Dragging", |ui| {
            for drag in drags {
                if tick(ui, session.drag() == Some(drag), &capitalised(drag.label())) {
                    (session.chosen_drag, session.brush.is_active) = (Some(drag), false);
                }
            }
        });
    }
}

fn change_object(ui: &mut Ui, scene: &mut Settings, session: &mut Session) {
    let Some(object) = scene.central_object_mut() else { return };
    ui.menu_button("Central object", |ui| {
        for shape in Shape::ALL {
            if tick(ui, object.model.is_none() && object.shape == *shape, &capitalised(shape.word())) {
                (object.shape, object.model) = (*shape, None);
            }
        }
        ui.separator();
        if let Some(model) = &object.model {
            ui.menu_button(format!("Up axis of {}", name_of(model)), |ui| {
                UpAxis::ALL.iter().for_each(|axis| option(ui, &mut object.up, *axis, &axis.word().to_uppercase()));
            });
        }
        command(ui, session, "Your model…", "", Action::Ask(FilePurpose::Use(FileKind::Model)));
    });
    ui.menu_button("Mapping", |ui| {
        option(ui, &mut object.shading, Shading::Phong, "None: its own materials");
        option(ui, &mut object.shading, Shading::Pbr, "None: physically based");
        let is_glass: bool = object.is_pbr() && object.transmission > 0.0;
        if ui.radio(is_glass, "None: solid glass").clicked() {
            (object.shading, object.metallic, object.roughness) = (Shading::Pbr, 0.0, 0.0);
            object.transmission = f32::from(!is_glass);
        }
        option(ui, &mut object.shading, Shading::SphereMap, "Sphere map");
        option(ui, &mut object.shading, Shading::CubeMap, "Dynamic cube map");
        ui.separator();
        let has_parallax = object.parallax && object.shading == Shading::CubeMap;
        if tick(ui, has_parallax, "Cube map with parallax") {
            (object.shading, object.parallax) = (Shading::CubeMap, !has_parallax);
        }
        if object.shading.is_lit() && (object.model.is_some() || object.texture != Source::None) {
            ui.separator();
            choose_bump(ui, &mut object.bump);
        }
    });
}

/// `opened` is the scene as it came, whose amounts return when a switch goes back on.
fn change_mirrors(ui: &mut Ui, scene: &mut Settings, opened: &Settings) {
    if scene.mirrors.on().next().is_none() {
        return;
    }
    switch_mirrors(ui, scene, "Stencil test", |mirror| &mut mirror.stencil);
    switch_mirrors(ui, scene, "Clip plane", |mirror| &mut mirror.clip);
    ui.menu_button("Mirrors", |ui| {
        option(ui, &mut scene.render.bounces, 1, "One bounce: the plain mirror");
        for bounces in [2, 3, 4, 8, 16] {
            option(ui, &mut scene.render.bounces, bounces, &format!("{bounces} bounces"));
        }
        ui.separator();
        let amounts: [(&str, Amount<Mirror>, f32); 2] = [
            ("Fading", |mirror| &mut mirror.fade, USUAL_FADE),
            ("Rough", |mirror| &mut mirror.roughness, USUAL_ROUGHNESS),
        ];
        for (label, amount, usual) in amounts {
            let is_on = scene.mirrors.0.iter_mut().any(|(_, mirror)| *amount(mirror) > 0.0);
            if tick(ui, is_on, label) {
                for (name, mirror) in &mut scene.mirrors.0 {
                    let own = opened.mirrors.get(name).map(|own| *amount(&mut own.clone()));
                    *amount(mirror) = switched(is_on, own, usual);
                }
            }
        }
    });
}

fn change_landscape(ui: &mut Ui, scene: &mut Settings, session: &mut Session) {
    if let Some(terrain) = scene.terrain.on_mut() {
        ui.menu_button("Land", |ui| {
            choose_bump(ui, &mut terrain.bump);
            ui.separator();
            command(ui, session, "Your heightmap…", "", Action::Ask(FilePurpose::Use(FileKind::Heightmap)));
        });
    }
    if let Some(water) = scene.water.on_mut() {
        ui.menu_button("Water", |ui| {
            option(ui, &mut water.reflection, Reflection::Planar, "Planar: reflects the scene");
            option(ui, &mut water.reflection, Reflection::Sky, "Sky: reflects a plane of sky");
            ui.separator();
            option(ui, &mut water.fresnel, Fresnel::Approximate, "Approximate Fresnel term");
            option(ui, &mut water.fresnel, Fresnel::Exact, "Exact Fresnel term");
            ui.separator();
            let amounts: [(&str, Amount<Water>); 3] = [
                ("Soft shore", |water| &mut water.shore),
                ("Ripples", |water| &mut water.ripple),
                ("Waves", |water| &mut water.wave_height),
            ];
            for (label, amount) in amounts {
                let is_on = *amount(water) > 0.0;
                if tick(ui, is_on, label) {
                    let own = session.document.origin.scene.water.0.clone().map(|mut own| *amount(&mut own));
                    *amount(water) = switched(is_on, own, *amount(&mut Water::default()));
                }
            }
        });
    }
    if !scene.is_flat() {
        scene.render.shadows ^= tick(ui, scene.render.shadows, "Shadows");
    }
}

fn change_photo(ui: &mut Ui, scene: &mut Settings, session: &mut Session) {
    let Some(photo) = scene.photo.on_mut() else { return };
    switch_table(ui, &mut photo.water, "Water on the photo");
    if let Some(water) = photo.water.on_mut() {
        ui.menu_button("The water is", |ui| {
            option(ui, &mut water.source, WaterSource::Mirror, "The picture, mirrored");
            option(ui, &mut water.source, WaterSource::Photo, "The photo's own, rippling");
            ui.separator();
            if tick(ui, water.rain > 0.0, "Rained on") {
                water.rain = switched(water.rain > 0.0, None, USUAL_RAIN);
            }
        });
    }
    command(ui, session, "Mark the water", "B", Action::Brush);
    ui.menu_button("Crop", |ui| {
        for crop in Crop::ALL {
            if tick(ui, photo.crop == *crop, &capitalised(crop.word())) {
                session.apply(Action::Crop(Some(*crop)));
            }
        }
    });
    command(ui, session, "Your photo…", "", Action::Ask(FilePurpose::Use(FileKind::Photo)));
}

fn choose_bump(ui: &mut Ui, bump: &mut Bump) {
    option(ui, bump, Bump::None, "Smooth");
    option(ui, bump, Bump::NormalMap, "Normal map");
    option(ui, bump, Bump::Relief, "Relief from brightness");
}

/// An amount after its switch was clicked: none, or else the scene's own, or else a usual one.
fn switched(was_on: bool, own: Option<f32>, usual: f32) -> f32 {
    if was_on { 0.0 } else { own.filter(|own| *own > 0.0).unwrap_or(usual) }
}

fn change_scene(ui: &mut Ui, scene: &mut Settings, session: &mut Session) {
    ui.menu_button("Scene", |ui| {
        for name in Scene::presets() {
            let origin = &session.document.origin;
            if tick(ui, origin.file.is_none() && origin.name == name, &capitalised(name)) {
                session.apply(Action::Preset(name));
            }
        }
    });
    if scene.photo.on().is_none() {
        ui.menu_button("Sky", |ui| {
            option(ui, &mut scene.sky.kind, SkyKind::Space, "Space");
            option(ui, &mut scene.sky.kind, SkyKind::Nebula, "Nebula");
            option(ui, &mut scene.sky.kind, SkyKind::DayNight, "Day and night");
            option(ui, &mut scene.sky.kind, SkyKind::Studio, "Studio");
            option(ui, &mut scene.sky.kind, SkyKind::Color, "One colour");
            if let Some(image) = &scene.sky.image {
                option(ui, &mut scene.sky.kind, SkyKind::Image, &name_of(image));
            }
            ui.separator();
            command(ui, session, "Your panorama…", "", Action::Ask(FilePurpose::Use(FileKind::Panorama)));
        });
    }
    ui.menu_button("Effects", |ui| {
        switch_table(ui, &mut scene.rain, "Rain on the window");
        switch_table(ui, &mut scene.blur, "Blur");
        switch_table(ui, &mut scene.edges, "Edges");
        if !scene.is_flat() {
            switch_table(ui, &mut scene.fog, "Fog");
            switch_table(ui, &mut scene.turntable, "Turntable");
        }
    });
    if !scene.is_flat() {
        scene.render.wireframe ^= tick(ui, scene.render.wireframe, "Wireframe");
    }
}

fn commands(ui: &mut Ui, session: &mut Session) {
    ui.menu_button("How it is made", |ui| {
        command(ui, session, "Next step", "Right", Action::Step(1));
        command(ui, session, "Previous step", "Left", Action::Step(-1));
        ui.separator();
        for (tab, name) in TABS.into_iter().filter(|(tab, _)| *tab != Tab::Settings) {
            command(ui, session, name, if tab == Tab::Steps { "I" } else { "" }, Action::Panel(tab));
        }
        ui.separator();
        command(ui, session, "Save as slides…", "", Action::Ask(FilePurpose::Slides));
        ui.separator();
        questions(ui, session);
    });
    ui.menu_button("Edit", |ui| {
        let (can_undo, can_redo) = (session.history.can(Direction::Undo), session.history.can(Direction::Redo));
        ui.add_enabled_ui(can_undo, |ui| command(ui, session, "Undo", "Ctrl+Z", Action::Undo));
        ui.add_enabled_ui(can_redo, |ui| command(ui, session, "Redo", "Ctrl+Shift+Z", Action::Redo));
        ui.separator();
        command(ui, session, "Add an object", "", Action::Add(NewThing::Object, None));
        command(ui, session, "Add a mirror", "", Action::Add(NewThing::Mirror, None));
        let is_selected: bool = session.selected().is_some();
        ui.add_enabled_ui(is_selected, |ui| command(ui, session, "Remove what is selected", "Delete", Action::Remove));
    });
    command(ui, session, "Settings", "S", Action::Panel(Tab::Settings));
    ui.menu_button("View", |ui| {
        command(ui, session, if session.paused { "Go on" } else { "Pause" }, "Space", Action::Pause);
        command(ui, session, "Reset the camera", "Enter", Action::ResetCamera);
        command(ui, session, "Full screen", "F11", Action::FullScreen);
        let captions: &str = if session.hides_captions { "Show captions and hints" } else { "Hide captions and hints" };
        command(ui, session, captions, "C", Action::Captions);
        command(ui, session, "Change the size of text", "T", Action::TextSize);
        session.adaptive_quality.is_off ^= tick(ui, !session.adaptive_quality.is_off, "Lower quality when slow");
        edit_scene(session, Action::Replace, |scene, session| change_camera(ui, scene, session));
    });
    ui.menu_button("File", |ui| {
        command(ui, session, "Open…", "Ctrl+O", Action::Ask(FilePurpose::Open));
        command(ui, session, "Save the scene", "Ctrl+S", Action::Save);
        command(ui, session, "Save it as…", "Ctrl+Shift+S", Action::Ask(FilePurpose::SaveScene));
        command(ui, session, "Screenshot", "F12", Action::Screenshot);
        command(ui, session, "Quit", "Ctrl+Q", Action::Quit);
    });
    command(ui, session, "Export…", "Ctrl+E", Action::AskExport);
    command(ui, session, "Help", "H", Action::Help);
}

fn questions(ui: &mut Ui, session: &mut Session) {
    if Buffer::Outside.is_in(&session.document.scene) {
        command(ui, session, "Where is the mirrored camera?", "W", Action::Show(Buffer::Outside));
    }
    command(ui, session, "Why is this pixel that colour?", "P", Action::Show(Buffer::Pixel));
    ui.menu_button("What if I forget…", |ui| {
        for mistake in Mistake::ALL.iter().copied() {
            let label: &str = mistake.lesson().map_or("nothing", |lesson| lesson.forgotten);
            if tick(ui, session.document.scene.render.mistake == mistake, label) {
                session.apply(Action::Demonstrate(Demonstration::Mistake(mistake)));
            }
        }
        ui.separator();
        ui.add_enabled_ui(session.document.scene.render.mistake != Mistake::None, |ui| {
            if tick(ui, session.is_split_against_right(), "Split against the right picture") {
                session.split_against_right(!session.is_split_against_right());
            }
        });
    });
    ui.separator();
    for (label, shown) in [
        ("The sphere map", Demonstration::SphereMap),
        ("Water: reflection", Demonstration::Water("water-mirror")),
        ("Water: refraction", Demonstration::Water("water-refraction")),
        ("Water: Fresnel", Demonstration::Water("water-fresnel")),
        ("Water: shore", Demonstration::Water("water-shore")),
        ("Soft against hard shore", Demonstration::Shores),
    ] {
        command(ui, session, label, "", Action::Demonstrate(shown));
    }
}

pub(super) fn command(ui: &mut Ui, session: &mut Session, label: &str, keys: &str, action: Action) {
    if ui.add(Button::new(label).shortcut_text(keys)).clicked() {
        session.apply(action);
    }
}

fn option<T: PartialEq>(ui: &mut Ui, value: &mut T, option: T, label: &str) {
    if tick(ui, *value == option, label) {
        *value = option;
    }
}

fn switch_table<T: Switched>(ui: &mut Ui, table: &mut Optional<T>, label: &str) {
    match (table.on().is_some(), tick(ui, table.on().is_some(), label)) {
        (true, true) => table.switch_off(),
        (false, true) => _ = table.switch_on(),
        (_, false) => {}
    }
}

/// One switch for all the mirrors.
fn switch_mirrors(ui: &mut Ui, scene: &mut Settings, label: &str, switch: fn(&mut Mirror) -> &mut bool) {
    let is_on = scene.mirrors.0.iter_mut().all(|(_, mirror)| *switch(mirror));
    if tick(ui, is_on, label) {
        scene.mirrors.0.iter_mut().for_each(|(_, mirror)| *switch(mirror) = !is_on);
    }
}

/// A row that has a tick while `is_on`. True if it was clicked.
pub(super) fn tick(ui: &mut Ui, is_on: bool, label: &str) -> bool {
    let row = ui.button(label);
    if is_on {
        let corners = [vec2(7.0, 0.0), vec2(10.5, 3.5), vec2(17.0, -4.0)];
        ui.painter().line(corners.map(|corner| row.rect.left_center() + corner).into(), (1.6, ACCENT));
    }
    row.clicked()
}
