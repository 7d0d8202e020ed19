//! Choosing what the split view compares, and its divider.

use egui::{Area, Button, Color32, ComboBox, CursorIcon, Id, Rect, Sense, Ui, pos2, vec2};

use super::controls::{control, labelled};
use super::widgets::{quiet, section};
use crate::app::session::{Comparison, Pair, Session, offered_pairs};
use crate::overlay::theme::SURFACE;
use crate::scene::Settings;
use crate::scene::declare::Slot;
use crate::scene::walk::each_setting;

/// The width that can be taken hold of.
const GRIP: f32 = 24.0;

pub fn show_choices(ui: &mut Ui, session: &mut Session) {
    let (scene, before) = (&session.document.scene, session.comparison.as_ref().map(|split| split.pair.clone()));
    let mut pair = before.clone();
    quiet(ui, "One setting, with a value on either side of a divider that you drag.");
    ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.selectable_value(&mut pair, None, "No split");
        for (label, ready) in offered_pairs(scene) {
            ui.selectable_value(&mut pair, Some(ready), label);
        }
    });
    ui.add_space(10.0);
    section(ui, "Any setting");
    choose_key(ui, &mut pair, scene);
    if let Some(pair) = &mut pair {
        (0..2).for_each(|side| choose_value(ui, pair, side, scene));
        if ui.add(Button::new("Swap sides")).clicked() {
            pair.values.reverse();
        }
    }
    match (&mut session.comparison, pair) {
        (Some(comparison), Some(pair)) => comparison.pair = pair,
        (comparison, pair) => *comparison = pair.map(Comparison::new),
    }
}

fn choose_key(ui: &mut Ui, pair: &mut Option<Pair>, scene: &Settings) {
    let chosen = pair.as_ref().map_or("Choose one".into(), |pair| pair.key.clone());
    let list = ComboBox::from_id_salt("compared").width(ui.available_width()).height(320.0);
    list.selected_text(&chosen).show_ui(ui, |ui| {
        each_setting(&mut scene.clone(), "", &mut |key, field| {
            let is_file = matches!(field.slot, Slot::File(_) | Slot::Source(..));
            if !is_file && ui.selectable_label(key == chosen, &key).on_hover_text(field.help).clicked() {
                *pair = Pair::around(&key, scene);
            }
        });
    });
}

fn choose_value(ui: &mut Ui, pair: &mut Pair, side: usize, scene: &Settings) {
    let Ok(before) = pair.scene(side, scene) else { return };
    let mut edited = before.clone();
    each_setting(&mut edited, "", &mut |key, field| {
        if key == pair.key {
            labelled(ui, ["Left", "Right"][side], field.help, |ui| control(ui, field.slot));
        }
    });
    if let Some(value) = edited.get(&pair.key).filter(|_| edited != before) {
        pair.values[side] = value;
    }
}

pub fn show_divider(ui: &Ui, area: Rect, session: &mut Session) {
    let Some(comparison) = &mut session.comparison else { return };
    let painter = ui.painter_at(area);
    let x = comparison.labelled_divider().paint(&painter, area, 12.0);
    let middle = pos2(x, area.center().y);
    painter.circle(middle, 11.0, SURFACE, (2.0, Color32::WHITE));
    for side in [-1.0, 1.0] {
        let arrow = [vec2(3.0, -3.5), vec2(6.5, 0.0), vec2(3.0, 3.5)].map(|to| middle + vec2(side * to.x, to.y));
        painter.line(arrow.into(), (1.3, Color32::WHITE));
    }
    let grip = Area::new(Id::unique("divider")).fixed_pos(pos2(x - GRIP / 2.0, area.top())).constrain(false);
    let grip = grip.show(ui, |ui| ui.allocate_response(vec2(GRIP, area.height()), Sense::DRAG)).inner;
    if let Some(at) = grip.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal).interact_pointer_pos() {
        comparison.divider = ((at.x - area.left()) / area.width().max(1.0)).clamp(0.02, 0.98);
    }
}
