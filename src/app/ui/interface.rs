//! Joins egui to the window, and shares the window out between the picture and the panels.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use egui::{Context, Order, Ui};
use egui_glow::EguiGlow;
use nalgebra_glm::Vec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::widgets::point;
use super::{buffers, caption, compare, dialogs, help, hint_card, menu, messages, panel, photo};
use crate::app::input::Input;
use crate::app::session::Session;
use crate::app::theme;
use crate::app::viewport::Viewport;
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
    pub fn on_event(&mut self, window: &Window, event: &WindowEvent) -> bool {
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
    pub fn lay_out(&mut self, window: &Window, session: &mut Session, viewport: &Viewport, input: &Input) {
        if let Ok(mut due) = self.due.lock() {
            *due = None;
        }
        self.egui.run(window, |ui| show(ui, session, viewport, input));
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

fn show(ui: &mut Ui, session: &mut Session, viewport: &Viewport, input: &Input) {
    panel::show(ui, session, viewport);
    let area = ui.available_rect_before_wrap();
    let mut free = area;
    if viewport.is_drawn() {
        buffers::show_full_size(ui, area, session, viewport);
        photo::show(ui, area, session, input);
        compare::show_divider(ui, area, session);
        hint_card::show(ui, area, session, viewport);
        free.min.y = caption::show(ui, area, session).unwrap_or(area.top());
    } else {
        ui.painter().rect_filled(area, 0, theme::BACKDROP);
    }
    messages::show(ui, free, session);
    help::show(ui, area, session);
    menu::show(ui, session);
    dialogs::show(ui, session);
}
