//! The band that explains the step or the buffer on show. It lies above the picture, and covers none of it.

use egui::{Color32, Frame, Label, Margin, Panel, Rect, RichText, ScrollArea, Sense, Sides, Ui, vec2};

use super::hint_card;
use super::widgets::{close_button, quiet};
use crate::app::session::{Inspector, Session};
use crate::overlay::theme::{ACCENT, CHOSEN, LINE, QUIET, SURFACE, TEXT, WARNING};
use crate::overlay::{Caption, StateLine};
use crate::render::StepRecord;

const MARGIN: Margin = Margin::symmetric(14, 8);
/// How long the longest caption and the GL state would be on one line.
const TEXT_LENGTH: f32 = 1380.0;
const STATE_LENGTH: f32 = 1750.0;

/// In a room of this size, in points. It is the same for every step, so that the picture holds still.
pub fn height(room: egui::Vec2, session: &Session) -> f32 {
    let lines = |length: f32| (length / (room.x - MARGIN.sum().x).max(1.0)).ceil();
    let wanted: f32 = match &session.inspector {
        _ if session.hides_captions => 0.0,
        Inspector { until: Some(_), .. } => 82.0 + 17.0 * lines(TEXT_LENGTH) + 16.0 * lines(STATE_LENGTH),
        Inspector { buffer: Some(_), .. } => 88.0,
        _ if session.caption().is_some() => 66.0 + 17.0 * lines(TEXT_LENGTH),
        _ => 0.0,
    };
    wanted.min(0.5 * room.y).floor()
}

/// True if it is on show.
pub fn show(ui: &mut Ui, session: &mut Session) -> bool {
    let height: f32 = height(ui.available_rect_before_wrap().size(), session);
    if height == 0.0 {
        return false;
    }
    let caption: Caption = session.caption().unwrap_or_else(|| Caption {
        name: session.inspector.until.clone().unwrap_or_default(),
        title: "The whole frame".into(),
        text: "The frame no longer takes this step, so all of it is drawn.".into(),
        ..Caption::default()
    });
    let panel: Panel = Panel::top("caption").resizable(false).show_separator_line(false).exact_size(height);
    panel.frame(Frame::new().fill(SURFACE).inner_margin(MARGIN)).show(ui, |ui| {
        ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            heading(ui, &caption, session);
            if let Some(chosen) = session.inspector.position().and_then(|at| timeline(ui, &session.inspector.steps, at))
            {
                session.inspector.until = Some(session.inspector.steps[chosen].name.clone());
            }
            ui.label(&caption.text);
            state(ui, &caption.state);
            ui.horizontal(|ui| hint_card::show_in_line(ui, session));
        });
    });
    true
}

fn heading(ui: &mut Ui, caption: &Caption, session: &mut Session) {
    let words = |ui: &mut Ui| {
        ui.label(RichText::new(&caption.title).heading().color(Color32::WHITE));
        ui.label(RichText::new(&caption.name).monospace().color(QUIET));
        if let Some(on_show) = &caption.on_show {
            ui.add(Label::new(RichText::new(on_show).small().color(ACCENT)).truncate());
        }
    };
    let is_wide: bool = ui.available_width() > 1000.0;
    let way_out = |ui: &mut Ui| {
        let is_closed: bool = close_button(ui).clicked();
        quiet(
            ui,
            if is_wide {
                "Left and Right step, W looks from outside, C hides this, Esc leaves"
            } else {
                "C hides this"
            },
        );
        is_closed
    };
    if Sides::new().shrink_left().truncate().show(ui, words, way_out).1
        && let (None, None) = (session.inspector.until.take(), session.inspector.buffer.take())
    {
        session.leave_inspector();
    }
}

/// The GL state, as a run of names and values. What differs from the step before stands out.
fn state(ui: &mut Ui, state: &[StateLine]) {
    if state.is_empty() {
        return;
    }
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(18.0, 0.0);
            for StateLine { name, value, is_changed } in state {
                let color: Color32 = if *is_changed { WARNING } else { TEXT };
                let mut pair = egui::text::LayoutJob::default();
                for text in [RichText::new(format!("{name} ")).color(QUIET), RichText::new(value).color(color)] {
                    text.monospace().append_to(
                        &mut pair,
                        ui.style(),
                        egui::FontSelection::Default,
                        egui::Align::Center,
                    );
                }
                ui.add(Label::new(pair).extend());
            }
        });
    });
}

/// A mark for each step. Gives the one that the pointer presses.
fn timeline(ui: &mut Ui, steps: &[StepRecord], current: usize) -> Option<usize> {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::CLICK | Sense::DRAG);
    let pitch = rect.width() / steps.len() as f32;
    for index in 0..steps.len() {
        let color = [CHOSEN, ACCENT, LINE][(index.cmp(&current) as isize + 1) as usize];
        let middle = rect.left_center() + vec2((index as f32 + 0.5) * pitch, 0.0);
        ui.painter().rect_filled(Rect::from_center_size(middle, vec2(pitch - (0.2 * pitch).min(3.0), 4.0)), 2, color);
    }
    let index_at = |at: egui::Pos2| (((at.x - rect.left()) / pitch) as usize).min(steps.len() - 1);
    let pressed = response.interact_pointer_pos().map(index_at);
    if let Some(at) = response.hover_pos() {
        response.on_hover_text_at_pointer(&steps[index_at(at)].title);
    }
    pressed
}
