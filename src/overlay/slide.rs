//! The layout of a captioned picture: words above it and the GL state beside it, so that nothing is covered.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::caption::{Caption, StateLine};
use super::theme::{ACCENT, QUIET, SURFACE, TEXT, WARNING};

/// Lengths here are in the points of a slide this large.
pub const SIZE: Vec2 = vec2(1280.0, 720.0);
/// The picture's share of either side. It keeps its shape, and so its framing and its steps.
pub const PICTURE_SHARE: f32 = 0.8;
const MARGIN: f32 = 24.0;
/// The caption takes the largest of these font sizes at which it fits.
const TEXT_SIZES: [f32; 4] = [23.0, 21.0, 19.0, 16.0];

/// Fills all of `slide` but `picture`.
pub fn paint(painter: &Painter, slide: Rect, picture: Rect, caption: &Caption) {
    let band: Rect = slide.with_max_y(picture.top());
    let sides: [Rect; 2] = [slide.with_max_x(picture.left()), slide.with_min_x(picture.right())];
    for part in sides.into_iter().chain([band]).filter(Rect::is_positive) {
        painter.rect_filled(part, 0, SURFACE);
    }
    paint_words(painter, band.shrink2(vec2(MARGIN, 10.0)), caption);
    paint_state(painter, pos2(picture.right() + 0.75 * MARGIN, picture.top()), &caption.state);
}

fn paint_words(painter: &Painter, room: Rect, caption: &Caption) {
    let write = |at: Pos2, corner: Align2, text: &str, font: FontId, color: Color32| -> Rect {
        painter.text(at, corner, text, font, color)
    };
    let title: Rect = write(room.min, Align2::LEFT_TOP, &caption.title, FontId::proportional(32.0), Color32::WHITE);
    write(pos2(room.right(), title.center().y), Align2::RIGHT_CENTER, &caption.name, FontId::monospace(18.0), QUIET);
    let mut bottom: f32 = room.bottom();
    if let Some(on_show) = &caption.on_show {
        bottom = write(room.left_bottom(), Align2::LEFT_BOTTOM, on_show, FontId::proportional(18.0), ACCENT).top();
    }
    let top: f32 = title.bottom() + 5.0;
    let lay_out = |size: f32| painter.layout(caption.text.clone(), FontId::proportional(size), TEXT, room.width());
    let fitting: Option<Arc<Galley>> = TEXT_SIZES.into_iter().map(lay_out).find(|text| top + text.size().y <= bottom);
    painter.galley(pos2(room.left(), top), fitting.unwrap_or_else(|| lay_out(TEXT_SIZES[3])), TEXT);
}

fn paint_state(painter: &Painter, mut at: Pos2, state: &[StateLine]) {
    let width: f32 = (1.0 - PICTURE_SHARE) * SIZE.x - MARGIN;
    for StateLine { name, value, is_changed } in state {
        at.y = painter.text(at, Align2::LEFT_TOP, name, FontId::proportional(18.0), QUIET).bottom() + 1.0;
        let color: Color32 = if *is_changed { WARNING } else { TEXT };
        let value: Arc<Galley> = painter.layout(value.clone(), FontId::monospace(18.0), color, width);
        painter.galley(at, value.clone(), color);
        at.y += value.size().y + 15.0;
    }
}
