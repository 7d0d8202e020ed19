//! The lines and labels of the outside view.

use std::sync::Arc;

use egui::{Color32, FontId, Galley, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::theme::{ACCENT, BACKDROP, QUIET, WARNING};
use crate::render::inspect::{INSET, Ink, Mark};

/// `unit` scales lines and type.
pub fn paint(painter: &Painter, picture: Rect, marks: &[Mark], unit: f32) {
    let place = |share: &nalgebra_glm::Vec2| picture.lerp_inside(vec2(share.x, share.y));
    let inset: Rect = Rect::from_min_size(picture.lerp_inside(vec2(INSET[0], INSET[1])), picture.size() * INSET[2]);
    let mut taken: Vec<Rect> = vec![inset];
    for mark in marks {
        match mark {
            Mark::Line(ends, ink) => _ = painter.line_segment(ends.each_ref().map(place), (1.3 * unit, color(*ink))),
            Mark::Arrow(ends, ink) => arrow(painter, ends.each_ref().map(place), color(*ink), unit),
            Mark::Inset(name) => {
                painter.rect_stroke(inset, 0, (unit, QUIET), StrokeKind::Outside);
                let under: Pos2 = inset.left_bottom() + vec2(0.0, 4.0 * unit);
                let text: Arc<Galley> =
                    painter.layout_no_wrap((*name).into(), FontId::proportional(14.0 * unit), QUIET);
                let rect: Rect = Rect::from_min_size(under, text.size()).expand(2.0 * unit);
                painter.rect_filled(rect, 3, BACKDROP.gamma_multiply(0.75));
                painter.galley(under, text, QUIET);
                taken.push(rect);
            }
            Mark::Ring(at) => ring(painter, place(at), unit),
            Mark::Label(at, text, ink) if picture.contains(place(at)) => {
                let font: FontId = FontId::proportional(15.0 * unit);
                let text: Arc<Galley> = painter.layout_no_wrap(text.clone(), font, color(*ink).to_opaque());
                let padding: Vec2 = vec2(4.0, 1.0) * unit;
                let rect: Rect = free_place(place(at), text.size() + 2.0 * padding, 6.0 * unit, picture, &taken);
                painter.circle_filled(place(at), 2.5 * unit, color(*ink));
                painter.rect_filled(rect, 3, BACKDROP.gamma_multiply(0.75));
                painter.galley(rect.min + padding, text, QUIET);
                taken.push(rect);
            }
            Mark::Label(..) => {}
        }
    }
}

/// Marks the chosen pixel.
pub fn ring(painter: &Painter, at: Pos2, unit: f32) {
    painter.circle_stroke(at, 6.0 * unit, (4.0 * unit, Color32::BLACK));
    painter.circle_stroke(at, 7.0 * unit, (2.0 * unit, color(Ink::Ray)));
}

fn color(ink: Ink) -> Color32 {
    match ink {
        Ink::Real => Color32::WHITE,
        Ink::Mirrored => ACCENT,
        Ink::Light => WARNING,
        Ink::Ray => Color32::from_rgb(255, 125, 70),
        Ink::Normal => Color32::from_rgb(120, 235, 140),
        Ink::Faint => QUIET.gamma_multiply(0.7),
    }
}

fn arrow(painter: &Painter, [from, to]: [Pos2; 2], color: Color32, unit: f32) {
    let back: Vec2 = (from - to).normalized() * 10.0 * unit;
    let head: Vec<Pos2> = vec![to + back + 0.4 * back.rot90(), to, to + back - 0.4 * back.rot90()];
    // The dark line under the bright one shows against bright things.
    for stroke in [(4.0 * unit, Color32::from_black_alpha(110)), (2.0 * unit, color)] {
        painter.line_segment([from, to], stroke);
        painter.line(head.clone(), stroke);
    }
}

/// The first of the places around a point that is within the picture and clear of the other labels.
fn free_place(at: Pos2, size: Vec2, gap: f32, picture: Rect, taken: &[Rect]) -> Rect {
    let sides: [Vec2; 6] =
        [[1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [-1.0, 1.0], [0.0, -2.5], [0.0, 2.5]].map(Vec2::from);
    let places: [Rect; 6] = sides.map(|side| Rect::from_center_size(at + side * (size / 2.0 + Vec2::splat(gap)), size));
    let is_free = |place: &Rect| picture.contains_rect(*place) && !taken.iter().any(|other| other.intersects(*place));
    places.into_iter().find(is_free).unwrap_or(places[0])
}
