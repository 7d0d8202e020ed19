//! A pixel's story, as a card on the side of the picture that the pixel is not on.

use std::sync::Arc;

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::marks;
use super::theme::{ACCENT, LINE, QUIET, SURFACE, TEXT};
use crate::render::inspect::{Event, Story};

const WIDTH_SHARE: f32 = 0.48;
/// The card takes the largest of these font sizes at which it fits.
const TEXT_SIZES: [f32; 6] = [16.0, 14.5, 13.0, 12.0, 11.0, 10.0];

/// `size` is the frame's, in pixels, and `unit` scales the type.
pub fn paint(painter: &Painter, picture: Rect, story: &Story, size: [u32; 2], unit: f32) {
    let [x, y] = story.pixel;
    let share: Vec2 = vec2(x as f32 + 0.5, y as f32 + 0.5) / vec2(size[0] as f32, size[1] as f32);
    marks::ring(painter, picture.lerp_inside(share), unit);
    let side: Align2 = if share.x < 0.5 { Align2::RIGHT_TOP } else { Align2::LEFT_TOP };
    let card: Rect = side.align_size_within_rect(picture.size() * vec2(WIDTH_SHARE, 1.0), picture);
    let room: Rect = card.shrink(9.0 * unit);
    painter.rect_filled(card, 0, SURFACE.gamma_multiply(0.94));
    let title: String = format!("Pixel {x},{y} of {}x{}, after each step", size[0], size[1]);
    let top: f32 =
        painter.text(room.min, Align2::LEFT_TOP, title, FontId::proportional(16.0 * unit), Color32::WHITE).max.y;

    let (swatch, gap): (f32, f32) = (22.0 * unit, 4.0 * unit);
    let lay_out = |(size, events): (f32, &[&Event])| -> Vec<(Color32, Arc<Galley>)> {
        let width: f32 = room.width() - swatch - 2.0 * gap;
        let row = |event: &&Event| (to_color(event.color), painter.layout_job(words(event, size * unit, width)));
        events.iter().map(row).collect()
    };
    // In a long frame, only the steps that changed the pixel fit.
    let all: Vec<&Event> = story.events.iter().collect();
    let values = |event: &Event| (event.color, event.depth, event.stencil);
    let changes = all.windows(2).filter(|pair| values(pair[0]) != values(pair[1])).map(|pair| pair[1]);
    let changes: Vec<&Event> = all.first().copied().into_iter().chain(changes).collect();
    let tries = [&all[..], &changes[..]].into_iter().flat_map(|events| TEXT_SIZES.map(|size| (size, events)));
    let fits = |rows: &Vec<(Color32, Arc<Galley>)>| {
        rows.iter().map(|(_, text)| text.size().y + gap).sum::<f32>() <= room.bottom() - top
    };
    let mut at: Pos2 = Pos2::new(room.left(), top + gap);
    for (color, text) in tries.map(lay_out).find(fits).unwrap_or_else(|| lay_out((TEXT_SIZES[5], &changes))) {
        let patch: Rect = Rect::from_min_size(at, vec2(swatch, text.size().y));
        painter.rect(patch, 2, color, (1.0, LINE), StrokeKind::Inside);
        painter.galley(at + vec2(swatch + 2.0 * gap, 0.0), text.clone(), TEXT);
        at.y += text.size().y + gap;
    }
}

fn to_color([red, green, blue]: [u8; 3]) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

fn words(event: &Event, size: f32, width: f32) -> LayoutJob {
    let mut job: LayoutJob = LayoutJob::default();
    job.wrap.max_width = width;
    let parts = [(format!("{}   ", event.step), ACCENT), (event.values() + "\n", QUIET), (event.why.clone(), TEXT)];
    for (text, color) in parts {
        job.append(&text, 0.0, TextFormat::simple(FontId::proportional(size), color));
    }
    job
}
