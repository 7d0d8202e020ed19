//! The arrows that a photo's water follows, drawn over it.

use egui::emath::Rot2;
use egui::{Color32, Painter, Pos2, Rect, Vec2, vec2};

use crate::app::session::Session;
use crate::overlay::theme::ACCENT;
use crate::scene::Arrow;

const OUTLINE: Color32 = Color32::from_black_alpha(150);
const BARB_LENGTH: f32 = 10.0;

pub fn show(painter: &Painter, photo: Rect, session: &Session, is_dragging: bool) {
    let drag = session.arrow_drag.filter(|_| is_dragging);
    let selected: Option<Arrow> = session.selected_arrow();
    for &arrow in session.arrows().iter().filter(|arrow| drag.is_none_or(|drag| drag.old != Some(**arrow))) {
        draw(painter, photo, arrow, if selected == Some(arrow) { ACCENT } else { Color32::WHITE });
    }
    drag.into_iter().for_each(|drag| draw(painter, photo, drag.new, ACCENT));
}

fn draw(painter: &Painter, photo: Rect, [x0, y0, x1, y1]: Arrow, color: Color32) {
    let [tail, head]: [Pos2; 2] = [vec2(x0, y0), vec2(x1, y1)].map(|share| photo.lerp_inside(share));
    let back: Vec2 = (tail - head).normalized() * BARB_LENGTH.min(tail.distance(head));
    let [left, right]: [Pos2; 2] = [-0.5, 0.5].map(|angle| head + Rot2::from_angle(angle) * back);
    for (width, color) in [(4.5, OUTLINE), (2.0, color)] {
        for end in [tail, left, right] {
            painter.line_segment([end, head], (width, color));
        }
        painter.circle_filled(tail, 2.0 + 0.5 * width, color);
    }
}
