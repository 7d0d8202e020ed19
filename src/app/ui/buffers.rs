//! Buffers as thumbnails, and one at full size with the values under the pointer.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Sense, StrokeKind, TextureHandle, Ui, pos2, vec2};

use super::widgets::{pointer_in, quiet};
use crate::app::session::Session;
use crate::app::viewport::Viewport;
use crate::overlay::theme::{ACCENT, BACKDROP, LINE, QUIET, TEXT};
use crate::overlay::{paint_notes, tag};
use crate::render::Buffer;

const NAME_HEIGHT: f32 = 22.0;

pub fn show_thumbnails(ui: &mut Ui, session: &mut Session, viewport: &Viewport) {
    quiet(ui, "Click one to see it at full size, and point at it to read a pixel's values.");
    let buffers: Vec<Buffer> = Buffer::ALL.iter().copied().filter(|it| it.is_in(&session.document.scene)).collect();
    let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor().max(1.0);
    let chosen = &mut session.inspector.buffer;
    for pair in buffers.chunks(2) {
        ui.horizontal(|ui| {
            for &buffer in pair {
                let (cell, response) = ui.allocate_exact_size(vec2(width, 0.66 * width + NAME_HEIGHT), Sense::CLICK);
                let (frame, is_chosen) = (cell.with_max_y(cell.bottom() - NAME_HEIGHT), *chosen == Some(buffer));
                ui.painter().rect_filled(frame, 3, BACKDROP);
                if let Some(thumbnail) = viewport.capture.thumbnails.get(&buffer) {
                    paint_fitted(ui.painter(), frame, &thumbnail.texture);
                }
                let edge = if is_chosen { (2.0, ACCENT) } else { (1.0, if response.hovered() { QUIET } else { LINE }) };
                ui.painter().rect_stroke(frame, 3, edge, StrokeKind::Inside);
                let under = frame.left_bottom() + vec2(1.0, 3.0);
                ui.painter().text(under, Align2::LEFT_TOP, buffer.name(), FontId::proportional(13.0), TEXT);
                if response.on_hover_text(buffer.help()).clicked() {
                    *chosen = (!is_chosen).then_some(buffer);
                }
            }
        });
    }
}

pub fn show_full_size(ui: &Ui, area: Rect, session: &Session, viewport: &Viewport) {
    let divider = session.comparison.as_ref().map_or(1.0, |comparison| comparison.divider);
    let (left, right) = area.split_left_right_at_fraction(divider);
    for (canvas, side) in viewport.canvases.iter().zip([left, right]) {
        let Some(view) = &canvas.view else { continue };
        let painter = ui.painter_at(side);
        painter.rect_filled(area, 0, BACKDROP);
        let rect = paint_fitted(&painter, area, &view.texture);
        paint_notes(&painter, rect, &view.snapshot);
        if let Some(at) = pointer_in(ui, rect.intersect(side)).filter(|_| !session.inspector.is_pointing()) {
            let (texel, image) = ((at - rect.min) / rect.size() * view.texture.resolution_vec2(), &view.snapshot.image);
            let (x, y) = ((texel.x as u32).min(image.width() - 1), (texel.y as u32).min(image.height() - 1));
            let values = format!("{x}, {y}\n{}", view.snapshot.describe(x, y));
            let tooltips = ui.layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("values")));
            tag(&tooltips, area, at + vec2(16.0, 16.0), Align2::LEFT_TOP, &values, 12.0);
            ui.set_cursor_icon(egui::CursorIcon::Crosshair);
        }
    }
}

/// Paints `texture` as large as fits in `bounds`, and says where.
fn paint_fitted(painter: &Painter, bounds: Rect, texture: &TextureHandle) -> Rect {
    let size = texture.resolution_vec2();
    let rect = Rect::from_center_size(bounds.center(), size * (bounds.size() / size).min_elem());
    painter.image(texture.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
    rect
}
