//! The small card that says what a drag and the arrows do now.

use egui::{Align2, Rect, RichText, TextWrapMode, Ui};

use super::widgets::{capitalised, floating, key, meter, quiet};
use crate::app::session::{DragMode, Session};
use crate::app::theme::{self, ACCENT, WARNING};
use crate::app::viewport::Viewport;

pub fn show(ui: &Ui, area: Rect, session: &Session, viewport: &Viewport) {
    let has_caption = session.inspector.until.is_some() || session.inspector.buffer.is_some();
    let corner = if has_caption { Align2::LEFT_BOTTOM } else { Align2::LEFT_TOP };
    floating("overlay", area, corner).interactable(false).show(ui, |ui| {
        theme::card().show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            ui.spacing_mut().interact_size.y = 18.0;
            drag_row(ui, session);
            if session.document.scene.has_photo_water() && !session.is_painting() {
                ui.horizontal(|ui| (ui.label("Paint the water"), key(ui, "B")));
            }
            alpha_row(ui, session);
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

fn drag_row(ui: &mut Ui, session: &Session) {
    let (does, switch) = match session.drag() {
        _ if session.is_painting() => (if session.brush.erases { "erases water" } else { "paints water" }, Some("B")),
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
