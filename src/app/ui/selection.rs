//! The box around the selected object or mirror.

use egui::{Color32, Painter, Rect, Ui};

use super::widgets::point;
use crate::app::session::Session;
use crate::overlay::theme::ACCENT;

pub fn show(ui: &Ui, area: Rect, session: &Session) {
    let Some(thing) = session.selected().filter(|_| !session.inspector.is_pointing()) else { return };
    let painter: Painter = ui.painter_at(area);
    let edges = session.picker().outline(thing);
    // The dark line under the bright one shows against a bright sky.
    for stroke in [(3.0, Color32::from_black_alpha(90)), (1.3, ACCENT)] {
        for ends in &edges {
            painter.line_segment(ends.map(|end| point(ui, end + session.corner)), stroke);
        }
    }
}
