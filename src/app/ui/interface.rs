//! Joins egui to the window, and shares the window out between the picture and the panels.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use egui::{Context, Order, Ui, vec2};
use egui_glow::EguiGlow;
use egui_system_font_provider::SystemFontProvider;
use nalgebra_glm::Vec2;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::widgets::point;
use super::{buffers, caption, compare, dialogs, help, hint_card, menu, messages, panel, photo, selection};
use crate::app::input::Input;
use crate::app::session::Session;
use crate::app::viewport::Viewport;
use crate::gl::Gl;
use crate::overlay::theme;

pub struct Interface {
    egui: EguiGlow,
    /// When egui wants its next frame.
    due: Arc<Mutex<Option<Instant>>>,
}

impl Interface {
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, gl: &Gl) -> Self {
        let egui = EguiGlow::new(event_loop, gl.shared(), None, Some(window.scale_factor() as f32), false);
        theme::apply(&egui.egui_ctx);
        // File names may be in any script.
        egui.egui_ctx.add_font_provider(Arc::new(SystemFontProvider::new()));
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
        is_clear && pixel.x < session.size[0] as f32 && pixel.y >= session.corner.y && !self.is_modal(session)
    }

    /// The picture's top left corner and size: the window, less the caption and the side panel.
    pub fn room_for_picture(&self, session: &Session) -> (Vec2, [u32; 2]) {
        let ([width, height], scale) = (session.window_size, self.context().pixels_per_point());
        let panel: f32 = session.panel.map_or(0.0, |_| panel::width(width as f32 / scale) * scale);
        let caption: u32 = (caption::height(vec2(width as f32 - panel, height as f32) / scale, session) * scale) as u32;
        (Vec2::new(0.0, caption as f32), [(width - panel as u32).max(1), height - caption])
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
    ui.set_zoom_factor(session.text_size);
    panel::show(ui, session, viewport);
    let has_caption: bool = caption::show(ui, session);
    let area = ui.available_rect_before_wrap();
    if viewport.is_drawn() {
        buffers::show_full_size(ui, area, session, viewport);
        selection::show(ui, area, session);
        photo::show(ui, area, session, input);
        compare::show_divider(ui, area, session);
        if !has_caption && !session.hides_captions {
            hint_card::show(ui, area, session, viewport);
        }
    } else {
        ui.painter().rect_filled(area, 0, theme::BACKDROP);
    }
    messages::show(ui, area, session);
    help::show(ui, area, session);
    menu::show(ui, session);
    dialogs::show(ui, session);
}
