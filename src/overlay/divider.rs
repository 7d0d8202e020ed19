//! The line between the sides of a split view, with a label on either side.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Vec2, pos2, vec2};

use super::theme::{SURFACE, TEXT};

#[derive(Debug, Clone, PartialEq)]
pub struct Divider {
    /// From 0 at the left of the picture to 1.
    pub at: f32,
    pub labels: [String; 2],
}

impl Divider {
    /// Gives the line's place across `picture`.
    pub fn paint(&self, painter: &Painter, picture: Rect, font_size: f32) -> f32 {
        let x: f32 = (picture.left() + self.at * picture.width()).round();
        painter.vline(x, picture.y_range(), (2.0, Color32::WHITE));
        for (label, side, corner) in
            [(&self.labels[0], -1.0, Align2::RIGHT_BOTTOM), (&self.labels[1], 1.0, Align2::LEFT_BOTTOM)]
        {
            tag(painter, Rect::EVERYTHING, pos2(x + side * 10.0, picture.bottom() - 16.0), corner, label, font_size);
        }
        x
    }
}

/// A few words on a dark ground, with their `corner` at `at`, and moved to lie within `area`.
pub fn tag(painter: &Painter, area: Rect, at: Pos2, corner: Align2, text: &str, font_size: f32) {
    let text: Arc<Galley> = painter.layout_no_wrap(text.into(), FontId::monospace(font_size), TEXT);
    let padding: Vec2 = vec2(8.0, 5.0);
    let size: Vec2 = text.size() + 2.0 * padding;
    let rect: Rect = Rect::from_min_size(corner.anchor_size(at, size).min.min(area.max - size).max(area.min), size);
    painter.rect_filled(rect, 5, SURFACE.gamma_multiply(0.92));
    painter.galley(rect.min + padding, text, TEXT);
}
