//! The list of the frame's steps, with what each costs.

use egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, pos2, vec2};

use crate::app::session::Inspector;
use crate::overlay::theme::{ACCENT, CHOSEN, QUIET, RAISED, TEXT};
use crate::render::StepRecord;

const ROW: f32 = 22.0;
/// Where each column of numbers ends, counted from the right, and then where the names do.
const COLUMNS: [f32; 3] = [122.0, 76.0, 6.0];
const NAMES_END: f32 = 166.0;

pub fn show(ui: &mut Ui, inspector: &mut Inspector) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let header = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover()).0;
    write(ui, header, "Step", ["ms", "draws", "triangles"].map(Into::into), QUIET);
    let (position, steps) = (inspector.position(), &inspector.steps);
    let whole: f64 = steps.iter().map(|step| step.milliseconds).sum();
    for (index, step) in steps.iter().enumerate() {
        let (row, is_drawn) = (row(ui, position == Some(index)), position.is_none_or(|last| index <= last));
        let share = (step.milliseconds / whole.max(f64::EPSILON)) as f32;
        let bar =
            Rect::from_min_size(row.rect.left_bottom() + vec2(6.0, -2.0), vec2(share * (row.rect.width() - 12.0), 1.5));
        ui.painter().rect_filled(bar, 0, ACCENT.gamma_multiply(0.7));
        write(ui, row.rect, &step.name, costs(std::slice::from_ref(step)), if is_drawn { TEXT } else { QUIET });
        if row.on_hover_text(format!("{}. {}", step.title, step.caption)).clicked() {
            (inspector.until, inspector.buffer) = (Some(step.name.clone()), None);
        }
    }
    ui.separator();
    let row = row(ui, position.is_none());
    write(ui, row.rect, "Whole frame", costs(steps), TEXT);
    if row.clicked() {
        inspector.until = None;
    }
}

fn costs(steps: &[StepRecord]) -> [String; 3] {
    [
        format!("{:.1}", steps.iter().map(|step| step.milliseconds).sum::<f64>()),
        steps.iter().map(|step| step.draws).sum::<u32>().to_string(),
        steps.iter().map(|step| step.triangles).sum::<u64>().to_string(),
    ]
}

fn row(ui: &mut Ui, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(rect, 4, if is_chosen { CHOSEN } else { RAISED });
    }
    response
}

fn write(ui: &Ui, row: Rect, name: &str, numbers: [String; 3], color: Color32) {
    let names = ui.painter_at(row.with_max_x(row.right() - NAMES_END));
    names.text(row.left_center() + vec2(6.0, 0.0), Align2::LEFT_CENTER, name, FontId::proportional(13.0), color);
    for (number, inset) in numbers.into_iter().zip(COLUMNS) {
        let at = pos2(row.right() - inset, row.center().y);
        ui.painter().text(at, Align2::RIGHT_CENTER, number, FontId::monospace(11.0), color);
    }
}
