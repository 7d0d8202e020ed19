//! Menus, panels and text, drawn by egui over the picture.

mod buffers;
mod caption;
mod compare;
mod controls;
mod dialogs;
mod help;
pub mod menu;
mod messages;
mod overlay;
mod panel;
mod photo;
pub mod settings;
mod steps;
pub mod theme;
mod widgets;

use std::sync::{Arc, Mutex};
use std::time::Instant;

use egui::{Context, Order, Pos2, Rect, Ui};
use egui_glow::EguiGlow;
use nalgebra_glm::Vec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::input::Input;
use super::picture::Picture;
use super::session::Session;
use crate::gl::Gl;

pub struct Interface {
    egui: EguiGlow,
    /// When egui wants its next frame.
    due: Arc<Mutex<Option<Instant>>>,
}

impl Interface {
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, gl: &Gl) -> Self {
        let egui = EguiGlow::new(event_loop, gl.shared(), None, Some(window.scale_factor() as f32), false);
        theme::apply(&egui.egui_ctx);
        let due = Arc::new(Mutex::new(None::<Instant>));
        let shared = due.clone();
        egui.egui_ctx.set_request_repaint_callback(move |request| {
            if let Ok(mut due) = shared.lock() {
                *due = due.iter().copied().chain(Instant::now().checked_add(request.delay)).min();
            }
        });
        Self { egui, due }
    }

    pub fn context(&self) -> &Context {
        &self.egui.egui_ctx
    }

    pub fn due(&self) -> Option<Instant> {
        *self.due.lock().ok()?
    }

    /// True if the event calls for a new frame.
    pub fn hear(&mut self, window: &Window, event: &WindowEvent) -> bool {
        self.egui.on_window_event(window, event).repaint
    }

    pub fn takes_keys(&self, session: &Session) -> bool {
        self.is_modal(session) || self.context().text_edit_focused()
    }

    /// Whether a press at this pixel is meant for the scene.
    pub fn is_on_picture(&self, pixel: Vec2, session: &Session) -> bool {
        let layer = self.context().layer_id_at(point(self.context(), pixel));
        let is_clear = layer.is_none_or(|layer| layer.order == Order::Background);
        is_clear && pixel.x < session.size[0] as f32 && !self.is_modal(session)
    }

    /// The size of the window, less the side panel.
    pub fn room_for_picture(&self, [width, height]: [u32; 2], session: &Session) -> [u32; 2] {
        let scale = self.context().pixels_per_point();
        let panel = session.panel.map_or(0.0, |_| panel::width(width as f32 / scale) * scale);
        [(width - panel as u32).max(1), height]
    }

    /// Takes in the input so far, and places everything for [`Self::paint`].
    pub fn lay_out(&mut self, window: &Window, session: &mut Session, picture: &Picture, input: &Input) {
        if let Ok(mut due) = self.due.lock() {
            *due = None;
        }
        self.egui.run(window, |ui| show(ui, session, picture, input));
    }

    pub fn paint(&mut self, window: &Window) {
        self.egui.paint(window);
    }

    fn is_modal(&self, session: &Session) -> bool {
        session.dialog.is_some() || session.menu.is_some() || self.context().any_popup_open()
    }
}

impl Drop for Interface {
    fn drop(&mut self) {
        self.egui.destroy();
    }
}

fn show(ui: &mut Ui, session: &mut Session, picture: &Picture, input: &Input) {
    panel::show(ui, session, picture);
    let area = ui.available_rect_before_wrap();
    let mut free = area;
    if picture.is_drawn() {
        buffers::show_full_size(ui, area, session, picture);
        photo::show(ui, area, session, input);
        compare::show_divider(ui, area, session);
        overlay::show(ui, area, session, picture);
        free.min.y = caption::show(ui, area, session).unwrap_or(area.top());
    } else {
        ui.painter().rect_filled(area, 0, theme::BACKDROP);
    }
    messages::show(ui, free, session);
    help::show(ui, area, session);
    menu::show(ui, session);
    dialogs::show(ui, session);
}

/// A pixel of the window, in egui's points.
fn point(egui: &Context, pixel: Vec2) -> Pos2 {
    Pos2::new(pixel.x, pixel.y) / egui.pixels_per_point()
}

/// Where the pointer is, if it is on the picture with nothing in between.
fn pointer_in(ui: &Ui, area: Rect) -> Option<Pos2> {
    ui.pointer_hover_pos().filter(|at| area.contains(*at) && !ui.is_pointer_over_egui())
}
