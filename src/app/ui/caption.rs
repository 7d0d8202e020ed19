//! The card that explains the step or the buffer on show.

use egui::{Align2, Color32, Rect, RichText, Sense, Sides, Ui, vec2};

use super::widgets::{capitalised, close_button, floating, quiet};
use crate::app::session::{Inspector, Session};
use crate::app::theme::{self, ACCENT, CHOSEN, LINE, QUIET, TEXT, WARNING};
use crate::render::StepRecord;

const STEP_WIDTH: f32 = 780.0;
const BUFFER_WIDTH: f32 = 380.0;

/// Gives its lower edge. It lies at the top, since mirrors and water are at the bottom of most pictures.
pub fn show(ui: &Ui, area: Rect, session: &mut Session) -> Option<f32> {
    let inspector = &mut session.inspector;
    let (title, corner, width, keys) = match &inspector.until {
        Some(step) => (step.clone(), Align2::CENTER_TOP, STEP_WIDTH, "Left and Right step, Esc leaves"),
        None => (inspector.buffer?.name().into(), Align2::RIGHT_TOP, BUFFER_WIDTH, "Esc leaves"),
    };
    let card = floating("caption", area, corner).show(ui, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(width.min(area.width() - 48.0).max(60.0));
            let position = inspector.position();
            let heading = |ui: &mut Ui| {
                ui.label(RichText::new(title).heading().color(Color32::WHITE));
                position.map(|index| quiet(ui, format!("step {} of {}", index + 1, inspector.steps.len())));
            };
            let way_out = |ui: &mut Ui| {
                let cross = close_button(ui);
                quiet(ui, keys);
                cross.clicked()
            };
            let is_closed = Sides::new().show(ui, heading, way_out).1;
            match (position, inspector.buffer) {
                (Some(index), _) => explain(ui, inspector, index),
                (None, Some(buffer)) => drop(ui.label(capitalised(buffer.help()))),
                (None, None) => drop(ui.label("The frame no longer takes this step, so all of it is drawn.")),
            }
            if is_closed {
                (inspector.until, inspector.buffer) = (None, None);
            }
        });
    });
    Some(card.response.rect.bottom())
}

fn explain(ui: &mut Ui, inspector: &mut Inspector, index: usize) {
    let step = &inspector.steps[index];
    ui.label(step.caption);
    if let Some(buffer) = inspector.shows() {
        ui.label(RichText::new(format!("On show: {}. {}", buffer.name(), buffer.help())).small().color(ACCENT));
    }
    state(ui, step, &inspector.steps[index.saturating_sub(1)]);
    if let Some(chosen) = timeline(ui, &inspector.steps, index) {
        inspector.until = Some(inspector.steps[chosen].name.clone());
    }
}

/// The GL state of a step, as a run of names and values. What differs from the step `before` stands out.
fn state(ui: &mut Ui, step: &StepRecord, before: &StepRecord) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(18.0, 0.0);
        ui.spacing_mut().interact_size.y = 16.0;
        for setting @ (name, value) in &step.state {
            let color = if before.state.contains(setting) { TEXT } else { WARNING };
            let mut pair = egui::text::LayoutJob::default();
            for text in [RichText::new(format!("{name} ")).color(QUIET), RichText::new(value).color(color)] {
                text.monospace().append_to(&mut pair, ui.style(), egui::FontSelection::Default, egui::Align::Center);
            }
            ui.add(egui::Label::new(pair).extend());
        }
    });
}

/// A mark for each step. Gives the one that the pointer presses.
fn timeline(ui: &mut Ui, steps: &[StepRecord], current: usize) -> Option<usize> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::CLICK | Sense::DRAG);
    let pitch = rect.width() / steps.len() as f32;
    for index in 0..steps.len() {
        let color = [CHOSEN, ACCENT, LINE][(index.cmp(&current) as isize + 1) as usize];
        let middle = rect.left_center() + vec2((index as f32 + 0.5) * pitch, 0.0);
        ui.painter().rect_filled(Rect::from_center_size(middle, vec2(pitch - (0.2 * pitch).min(3.0), 4.0)), 2, color);
    }
    let index_at = |at: egui::Pos2| (((at.x - rect.left()) / pitch) as usize).min(steps.len() - 1);
    let pressed = response.interact_pointer_pos().map(index_at);
    if let Some(at) = response.hover_pos() {
        response.on_hover_text_at_pointer(&steps[index_at(at)].name);
    }
    pressed
}
