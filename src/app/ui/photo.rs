//! The waterline, the arrows, the brush and its bar, over a photo.

use egui::{Align2, Button, Color32, Pos2, Rect, Shape, Slider, Ui, pos2, vec2};

use super::arrows;
use super::mask_overlay::{self, LAND, WATER};
use super::widgets::{floating, main_button, point, pointer_in, quiet};
use crate::app::input::Input;
use crate::app::session::{Action, Direction, DragMode, FilePurpose, RADII, Session, Tool};
use crate::overlay::theme;

const SHADE: Color32 = Color32::from_black_alpha(110);

pub fn show(ui: &Ui, area: Rect, session: &mut Session, input: &Input) {
    let Some((corner, size)) = session.photo_area() else { return };
    let (photo, painter) = (Rect::from_min_max(point(ui, corner), point(ui, corner + size)), ui.painter_at(area));
    mask_overlay::show(&painter, photo, session);
    if session.is_painting() {
        if let Some(stroke) = session.brush.painting.as_ref().and_then(|painting| painting.open_scribble()) {
            let points: Vec<Pos2> = stroke.points.iter().map(|at| photo.lerp_inside(vec2(at.x, at.y))).collect();
            painter.line(points, (2.0 * stroke.radius * photo.height(), if stroke.erases { LAND } else { WATER }));
        }
        if let Some(at) = pointer_in(ui, area) {
            let radius = session.brush_radius() * photo.height();
            painter.circle_stroke(at, radius, (3.5, SHADE));
            painter.circle_stroke(at, radius, (1.5, if session.brush.erases { theme::ERROR } else { Color32::WHITE }));
        }
        floating("brush", area, Align2::CENTER_BOTTOM).show(ui, |ui| {
            theme::card().show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.horizontal(|ui| tool_row(ui, session));
                ui.horizontal(|ui| command_row(ui, session));
            });
        });
    } else if session.is_laying_arrows() {
        // Without the pointer, the picture is seen as it will be saved.
        if pointer_in(ui, area).is_some() || input.is_dragging() {
            arrows::show(&painter, photo, session, input.is_dragging());
        }
    } else if session.drag() == Some(DragMode::Waterline) && input.is_dragging() {
        let y = photo.top() + session.document.assets.waterline(&session.document.scene) * photo.height();
        let ends = [pos2(photo.left(), y), pos2(photo.right(), y)];
        painter.line_segment(ends, (3.5, SHADE));
        painter.extend(Shape::dashed_line(&ends, (1.5, Color32::WHITE), 8.0, 6.0));
    }
}

fn tool_row(ui: &mut Ui, session: &mut Session) {
    let tools: [(Tool, &str, &str); 2] = [
        (Tool::Scribble, "Scribble", "A few strokes on water and on land grow into the mask. G switches."),
        (Tool::Paint, "Paint", "Paints the mask itself, to touch it up. G switches."),
    ];
    for (tool, label, help) in tools {
        if ui.selectable_label(session.tool() == tool, label).on_hover_text(help).clicked() {
            session.brush.chosen_tool = Some(tool);
        }
    }
    ui.separator();
    ui.selectable_value(&mut session.brush.erases, false, "Water").on_hover_text("E switches");
    ui.selectable_value(&mut session.brush.erases, true, "Not water").on_hover_text("E switches");
    ui.separator();
    quiet(ui, "Size");
    let is_paint: bool = session.tool() == Tool::Paint;
    let slider: Slider = Slider::new(&mut session.brush.radius, RADII).logarithmic(true).show_value(false);
    ui.add_enabled(is_paint, slider).on_hover_text("Or the wheel");
}

fn command_row(ui: &mut Ui, session: &mut Session) {
    let mut is_shown: bool = !session.brush.hides_overlay;
    ui.checkbox(&mut is_shown, "Overlay").on_hover_text("O switches");
    session.brush.hides_overlay = !is_shown;
    let (is_painted, can_undo) = (session.brush.painted().is_some(), session.history.can(Direction::Undo));
    let is_zoomed: bool = session.brush.view.zoom > 1.0;
    let buttons = [
        (ui.add_enabled(is_zoomed, Button::new("Fit")).on_hover_text("Enter"), Action::ResetCamera),
        (ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z"), Action::Undo),
        (ui.button("Clear").on_hover_text("Erases all the water and the scribbles"), Action::ClearMask),
        (ui.add_enabled(is_painted, Button::new("Save mask…")), Action::Ask(FilePurpose::SaveMask)),
        (main_button(ui, "Done"), Action::Brush),
    ];
    buttons.into_iter().filter(|(button, _)| button.clicked()).for_each(|(_, action)| session.apply(action));
}
