//! Small parts that several cards and panels share.

use egui::{Align2, Area, Color32, FontId, Id, Pos2, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

use crate::app::session::{Action, Session};
use crate::overlay::theme::{self, ACCENT, GAP, LINE, QUIET, RAISED, TEXT};
use crate::scene::Settings;

/// A layer that floats at one edge or corner of `area`.
pub fn floating(name: &str, area: Rect, corner: Align2) -> Area {
    let at = corner.pos_in_rect(&area.shrink(GAP));
    Area::new(Id::unique(name)).pivot(corner).fixed_pos(at).constrain(false).fade_in(false)
}

/// Lets `controls` change a copy of the scene, and passes the copy to `action` if they did.
pub fn edit_scene(
    session: &mut Session,
    action: fn(Box<Settings>) -> Action,
    controls: impl FnOnce(&mut Settings, &mut Session),
) {
    let before = session.document.latest().clone();
    let mut scene = before.clone();
    controls(&mut scene, session);
    if scene != before {
        session.apply(action(scene.into()));
    }
}

/// The name of a key or a gesture, on a key cap.
pub fn key(ui: &mut Ui, name: &str) {
    let text = ui.painter().layout_no_wrap(name.into(), FontId::proportional(12.0), TEXT);
    let (rect, _) = ui.allocate_exact_size(vec2((text.size().x + 12.0).max(20.0), 18.0), Sense::hover());
    ui.painter().rect_filled(rect, 4, RAISED);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, TEXT);
}

/// A thin bar, filled to `share`.
pub fn meter(ui: &mut Ui, width: f32, share: f32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 4.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, LINE);
    ui.painter().rect_filled(rect.with_max_x(rect.left() + width * share.clamp(0.0, 1.0)), 2, ACCENT);
}

pub fn quiet(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.label(RichText::new(text).small().color(QUIET))
}

pub fn section(ui: &mut Ui, title: &str) {
    ui.label(RichText::new(title.to_uppercase()).size(11.0).extra_letter_spacing(0.8).color(ACCENT));
}

pub fn main_button(ui: &mut Ui, label: &str) -> Response {
    ui.add(egui::Button::new(RichText::new(label).color(Color32::WHITE)).fill(theme::CHOSEN).min_size(vec2(80.0, 0.0)))
}

pub fn close_button(ui: &mut Ui) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::CLICK);
    let (cross, color) = (rect.shrink(5.0), if response.hovered() { Color32::WHITE } else { QUIET });
    ui.painter().line_segment([cross.left_top(), cross.right_bottom()], (1.3, color));
    ui.painter().line_segment([cross.left_bottom(), cross.right_top()], (1.3, color));
    response
}

/// `words` as the start of a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn name_of(file: &std::path::Path) -> String {
    file.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// A pixel of the window, in egui's points.
pub fn point(egui: &egui::Context, pixel: nalgebra_glm::Vec2) -> Pos2 {
    Pos2::new(pixel.x, pixel.y) / egui.pixels_per_point()
}

/// Where the pointer is, if it is on the picture with nothing in between.
pub fn pointer_in(ui: &Ui, area: Rect) -> Option<Pos2> {
    ui.pointer_hover_pos().filter(|at| area.contains(*at) && !ui.is_pointer_over_egui())
}
