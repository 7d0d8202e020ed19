//! Menus, panels and text, drawn by egui over the picture.

mod arrows;
mod buffers;
mod caption;
mod compare;
mod controls;
mod dialogs;
mod help;
mod hint_card;
mod interface;
mod mask_overlay;
pub mod menu;
mod messages;
mod panel;
mod photo;
mod selection;
pub mod settings;
mod stage_menu;
mod steps;
mod widgets;

pub use interface::Interface;
