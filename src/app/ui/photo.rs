//! The waterline, the brush and its bar, over a photo.

use egui::{Align2, Button, Color32, Rect, Shape, Slider, Ui, pos2};

use super::widgets::{floating, main_button, point, pointer_in, quiet};
use crate::app::input::Input;
use crate::app::session::{Action, Direction, DragMode, FilePurpose, RADII, Session};
use crate::overlay::theme;

pub fn show(ui: &Ui, area: Rect, session: &mut Session, input: &Input) {
    let Some((corner, size)) = session.photo_area() else { return };
    let photo = Rect::from_min_max(point(ui, corner), point(ui, corner + size));
    let (painter, shade) = (ui.painter_at(area), Color32::from_black_alpha(110));
    if session.is_painting() {
        if let Some(at) = pointer_in(ui, area) {
            let radius = session.brush.radius * photo.height();
            painter.circle_stroke(at, radius, (3.5, shade));
            painter.circle_stroke(at, radius, (1.5, if session.brush.erases { theme::ERROR } else { Color32::WHITE }));
        }
        floating("brush", area, Align2::CENTER_BOTTOM).show(ui, |ui| {
            theme::card().show(ui, |ui| ui.horizontal(|ui| brush_bar(ui, session)));
        });
    } else if session.drag() == Some(DragMode::Waterline) && input.is_dragging() {
        let y = photo.top() + session.document.assets.waterline(&session.document.scene) * photo.height();
        let ends = [pos2(photo.left(), y), pos2(photo.right(), y)];
        painter.line_segment(ends, (3.5, shade));
        painter.extend(Shape::dashed_line(&ends, (1.5, Color32::WHITE), 8.0, 6.0));
    }
}

fn brush_bar(ui: &mut Ui, session: &mut Session) {
    let brush = &mut session.brush;
    ui.selectable_value(&mut brush.erases, false, "Paint").on_hover_text("E switches");
    ui.selectable_value(&mut brush.erases, true, "Erase").on_hover_text("E switches");
    quiet(ui, "Size");
    ui.add(Slider::new(&mut brush.radius, RADII).logarithmic(true).show_value(false)).on_hover_text("Or the wheel");
    let (is_painted, can_undo) = (brush.painted().is_some(), session.history.can(Direction::Undo));
    let buttons = [
        (ui.add_enabled(can_undo, Button::new("Undo")).on_hover_text("Ctrl+Z"), Action::Undo),
        (ui.button("Clear").on_hover_text("Erases all the water"), Action::ClearMask),
        (ui.add_enabled(is_painted, Button::new("Save mask…")), Action::Ask(FilePurpose::SaveMask)),
        (main_button(ui, "Done"), Action::Brush),
    ];
    buttons.into_iter().filter(|(button, _)| button.clicked()).for_each(|(_, action)| session.apply(action));
}
