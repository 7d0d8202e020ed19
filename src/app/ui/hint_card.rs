//! The small card that says what a drag and the arrows do now.

use egui::{Align2, Rect, RichText, TextWrapMode, Ui};

use super::widgets::{capitalised, floating, key, meter, quiet};
use crate::app::session::{DragMode, Session, Tool};
use crate::app::viewport::Viewport;
use crate::overlay::theme::{self, ACCENT, WARNING};
use crate::render::Buffer;
use crate::scene::declare::Choice;

pub fn show(ui: &Ui, area: Rect, session: &Session, viewport: &Viewport) {
    floating("hints", area, Align2::LEFT_TOP).interactable(false).show(ui, |ui| {
        theme::card().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.spacing_mut().interact_size.y = 18.0;
            drag_row(ui, session);
            selection_row(ui, session);
            photo_rows(ui, session);
            alpha_row(ui, session);
            ui.horizontal(|ui| (ui.label("See how it is made"), key(ui, "Left / Right")));
            switched_off_rows(ui, session);
            quiet(ui, "Right click for the menu, H for help");
            if ui.input(|input| !input.raw.hovered_files.is_empty()) {
                ui.colored_label(ACCENT, "Drop it to open it");
            }
            if session.paused {
                quiet(ui, "Paused; Space goes on");
            }
            if let Some(lowered) = &viewport.lowered {
                ui.label(RichText::new(format!("Slow driver: {lowered}")).small().color(WARNING));
            }
        });
    });
}

/// The same in short, for the band of a caption.
pub fn show_in_line(ui: &mut Ui, session: &Session) {
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    ui.visuals_mut().override_text_color = Some(theme::QUIET);
    ui.spacing_mut().interact_size.y = 18.0;
    match session.inspector.shows() {
        Some(Buffer::Outside) => _ = ui.label("Drag orbits this view. Point at the small picture for a pixel's ray."),
        Some(Buffer::Pixel) => _ = ui.label("Click a pixel for its story."),
        _ => drag_row(ui, session),
    }
    alpha_row(ui, session);
    switched_off_rows(ui, session);
    if session.paused {
        ui.label("Paused");
    }
}

fn switched_off_rows(ui: &mut Ui, session: &Session) {
    let mirrors = || session.document.scene.mirrors.on().map(|(_, mirror)| mirror);
    if mirrors().any(|mirror| !mirror.stencil) {
        ui.colored_label(WARNING, "The stencil test is off");
    }
    if mirrors().any(|mirror| !mirror.clip) {
        ui.colored_label(WARNING, "The clip plane is off");
    }
}

fn photo_rows(ui: &mut Ui, session: &Session) {
    let Some(photo) = session.document.scene.photo.on() else { return };
    if session.photo_without_water().is_some() {
        let advice: &str = if session.is_painting() { "scribble on it" } else { "lay an arrow on it, or mark it" };
        ui.colored_label(WARNING, format!("The water could not be found: {advice}"));
    }
    let mut row = |label: &str, name: &str| _ = ui.horizontal(|ui| (ui.label(label), key(ui, name)));
    if session.is_painting() {
        row("Zoom", if session.tool() == Tool::Paint { "Ctrl+wheel" } else { "Wheel" });
        row("Pan", "Shift+drag");
        return;
    }
    if session.selected_arrow().is_some() {
        row("Remove the arrow", "Delete");
    }
    if photo.water.on().is_some() {
        row("Mark the water", "B");
    }
    row(&format!("Crop: {}", photo.crop.word()), "K");
}

fn selection_row(ui: &mut Ui, session: &Session) {
    let Some(item) = session.item().filter(|_| session.selected().is_some()) else { return };
    let how: &str = if session.drag() == Some(DragMode::Lift) { "" } else { ": drag it to move it" };
    ui.horizontal(|ui| {
        ui.colored_label(ACCENT, format!("{} is selected{how}", capitalised(item.label())));
        key(ui, "Esc");
    });
}

fn drag_row(ui: &mut Ui, session: &Session) {
    let (does, switch) = match session.drag() {
        _ if session.is_painting() => {
            (if session.brush.erases { "marks what is not water" } else { "marks water" }, Some("E"))
        }
        Some(DragMode::Lift) => (DragMode::Lift.label(), Some("L")),
        Some(drag) => (drag.label(), (DragMode::all_in(&session.document.scene).len() > 1).then_some("F1")),
        None => return,
    };
    ui.horizontal(|ui| {
        ui.label(format!("Drag {does}"));
        switch.into_iter().for_each(|name| key(ui, name));
    });
}

fn alpha_row(ui: &mut Ui, session: &Session) {
    let Some(item) = session.item() else { return };
    let Some(&mut alpha) = item.alpha(&mut session.document.scene.clone()) else { return };
    ui.horizontal(|ui| {
        ui.label(format!("{} {alpha:.2}", capitalised(&item.quantity())));
        meter(ui, 44.0, alpha);
        key(ui, "Up / Down");
    });
}
