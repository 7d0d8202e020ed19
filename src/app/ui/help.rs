//! The list of controls.

use egui::{Align2, Grid, Order, Rect, ScrollArea, Sides, TextWrapMode, Ui};

use super::widgets::{close_button, floating, key, section};
use crate::app::session::Session;
use crate::overlay::theme::{self, SURFACE};

type Group = (&'static str, &'static [(&'static str, &'static str)]);

const COLUMNS: [[Group; 2]; 2] = [
    [
        (
            "Look around",
            &[
                ("Drag", "Orbit, or make water flow"),
                ("F1 or Tab", "Switch what a drag does"),
                ("L", "Drag lifts and sinks the object"),
                ("Wheel, + / -", "Zoom"),
                ("Shift+drag", "Pan, as the middle button does"),
                ("Enter", "Reset the camera"),
                ("V", "Add this view to the camera's path"),
                ("Space", "Pause"),
                ("F11", "Full screen"),
            ],
        ),
        (
            "Change the scene",
            &[
                ("Right click, M", "Menu"),
                ("Click", "Select; then drag it, or Delete"),
                ("Ctrl+Z", "Undo; with Shift, redo"),
                ("Up / Down", "Alpha of the selected item"),
                ("S", "Every setting"),
                ("B", "Mark the water on a photo"),
                ("K", "Crop the photo"),
            ],
        ),
    ],
    [
        (
            "Files",
            &[
                ("Drop a file", "Model, photo, sky, land or scene"),
                ("Ctrl+O", "Open"),
                ("Ctrl+S", "Save the scene"),
                ("Ctrl+Shift+S", "Save it under another name"),
                ("Ctrl+E", "Export what is on show"),
                ("F12", "Screenshot"),
                ("Ctrl+Q", "Quit"),
            ],
        ),
        (
            "See how it is made",
            &[
                ("Left / Right", "Step through the frame"),
                ("I", "Steps, buffers and split view"),
                ("W", "Look from outside"),
                ("P", "A pixel's story; click to choose"),
                ("T", "Larger text"),
                ("C", "Hide the caption and the hints"),
                ("Esc", "Back to the plain picture"),
                ("H", "This help"),
            ],
        ),
    ],
];

pub fn show(ui: &Ui, area: Rect, session: &mut Session) {
    if !session.help {
        return;
    }
    floating("help", area, Align2::CENTER_CENTER).order(Order::Foreground).constrain(true).show(ui, |ui| {
        theme::card().fill(SURFACE).inner_margin(20).show(ui, |ui| {
            ui.set_width((area.width() - 64.0).clamp(100.0, 660.0));
            ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
            session.help = !Sides::new().show(ui, |ui| ui.heading("Controls"), close_button).1.clicked();
            let height = (area.height() - 90.0).max(40.0);
            ScrollArea::both().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.spacing_mut().item_spacing.x = 32.0;
                    for groups in COLUMNS {
                        ui.vertical(|ui| groups.into_iter().for_each(|it| group(ui, it)));
                    }
                });
            });
        });
    });
}

fn group(ui: &mut Ui, (title, controls): Group) {
    ui.add_space(10.0);
    section(ui, title);
    Grid::new(title).min_col_width(88.0).spacing([10.0, 2.0]).show(ui, |ui| {
        for (input, does) in controls {
            key(ui, input);
            ui.label(*does);
            ui.end_row();
        }
    });
}
