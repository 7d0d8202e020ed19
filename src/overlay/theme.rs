//! Colours, type and spacing.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, Style, TextStyle, Theme, vec2};

pub const BACKDROP: Color32 = Color32::from_rgb(10, 12, 17);
pub const SURFACE: Color32 = Color32::from_rgb(22, 25, 33);
pub const RAISED: Color32 = Color32::from_rgb(42, 47, 60);
pub const LINE: Color32 = Color32::from_rgb(52, 58, 72);
pub const TEXT: Color32 = Color32::from_rgb(226, 230, 238);
pub const QUIET: Color32 = Color32::from_rgb(156, 165, 182);
pub const ACCENT: Color32 = Color32::from_rgb(110, 200, 235);
pub const CHOSEN: Color32 = Color32::from_rgb(32, 84, 110);
pub const WARNING: Color32 = Color32::from_rgb(240, 196, 110);
pub const ERROR: Color32 = Color32::from_rgb(255, 140, 130);
/// Between a card and the edge of the picture.
pub const GAP: f32 = 12.0;

/// The ground of whatever floats over the picture.
pub fn card() -> Frame {
    Frame::new().fill(SURFACE.gamma_multiply(0.92)).corner_radius(8).inner_margin(Margin::symmetric(12, 9))
}

pub fn apply(egui: &Context) {
    egui.options_mut(|options| {
        options.sync_window_theme = false;
        options.zoom_with_keyboard = false;
        // On a slow driver a frame may pass between a press and its release.
        options.input_options.max_click_duration = f64::INFINITY;
    });
    egui.set_theme(Theme::Dark);
    egui.style_mut_of(Theme::Dark, |style| {
        set_spacing(style);
        set_colors(style);
    });
}

fn set_spacing(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(12.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Heading, FontId::proportional(17.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]);
    style.spacing.item_spacing = vec2(8.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.interact_size.y = 22.0;
    style.spacing.menu_margin = Margin::same(5);
    style.spacing.slider_rail_height = 4.0;
    style.spacing.scroll = egui::style::ScrollStyle::thin();
    style.spacing.indent = 14.0;
    style.spacing.tooltip_width = 320.0;
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.3;
    // Every animation would cost whole frames of the scene.
    style.animation_time = 0.0;
    style.visuals.text_cursor.blink = false;
}

fn set_colors(style: &mut Style) {
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (SURFACE, SURFACE, BACKDROP);
    visuals.window_stroke = Stroke::new(1.0, LINE);
    (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (CornerRadius::same(10), CornerRadius::same(8));
    visuals.weak_text_color = Some(QUIET);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (CHOSEN, Stroke::new(1.0, Color32::WHITE));
    visuals.slider_trailing_fill = true;
    visuals.handle_shape = egui::style::HandleShape::Circle;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, LINE);
    widgets.noninteractive.fg_stroke.color = TEXT;
    let states = [
        (&mut widgets.inactive, RAISED, TEXT),
        (&mut widgets.hovered, LINE, Color32::WHITE),
        (&mut widgets.open, LINE, Color32::WHITE),
        (&mut widgets.active, CHOSEN, Color32::WHITE),
    ];
    for (state, fill, text) in states {
        (state.bg_fill, state.weak_bg_fill, state.bg_stroke) = (fill, fill, Stroke::NONE);
        (state.fg_stroke, state.corner_radius, state.expansion) = (Stroke::new(1.2, text), CornerRadius::same(5), 0.0);
    }
}
