//! The side panel and its tabs.

use egui::{Frame, Panel, ScrollArea, Sides, Ui};

use super::widgets::close_button;
use super::{buffers, compare, settings, steps};
use crate::app::session::{Session, Tab};
use crate::app::viewport::Viewport;
use crate::overlay::theme::SURFACE;

pub const TABS: [(Tab, &str); 4] =
    [(Tab::Steps, "Steps"), (Tab::Buffers, "Buffers"), (Tab::Compare, "Compare"), (Tab::Settings, "Settings")];

/// In a window this many points wide.
pub fn width(window: f32) -> f32 {
    (0.6 * window).min(360.0).floor()
}

pub fn show(ui: &mut Ui, session: &mut Session, viewport: &Viewport) {
    let Some(tab) = session.panel else { return };
    let panel = Panel::right("panel").resizable(false).exact_size(width(ui.available_width()));
    panel.frame(Frame::new().fill(SURFACE).inner_margin(12)).show(ui, |ui| {
        let tabs = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (tab, name) in TABS {
                ui.selectable_value(&mut session.panel, Some(tab), name);
            }
        };
        if Sides::new().show(ui, tabs, close_button).1.clicked() {
            session.panel = None;
        }
        ui.separator();
        ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match tab {
            Tab::Steps => steps::show(ui, &mut session.inspector),
            Tab::Buffers => buffers::show_thumbnails(ui, session, viewport),
            Tab::Compare => compare::show_choices(ui, session),
            Tab::Settings => settings::show(ui, session),
        });
    });
}
