//! The control that suits each type of setting.

use egui::emath::Numeric;
use egui::{Align, Button, ComboBox, DragValue, Label, Layout, Slider, SliderClamping, Ui, vec2};

use super::widgets::{close_button, name_of};
use crate::overlay::theme::{ACCENT, QUIET};
use crate::scene::declare::{Range, Slot};
use crate::scene::{Color, Source};

/// Controls begin this far from the panel's right edge, whatever their depth.
const CONTROL_WIDTH: f32 = 196.0;
const NUMBER_WIDTH: f32 = 58.0;
/// A slider over a wider range than this is logarithmic.
const WIDEST_EVEN_RANGE: f64 = 64.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Unchanged,
    Changed,
    WantsFile,
}

/// A row with a name that shows `help` under the pointer, and a control.
pub fn labelled<R>(ui: &mut Ui, name: &str, help: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let row = |ui: &mut Ui| {
        let room = vec2((ui.available_width() - CONTROL_WIDTH - 8.0).max(40.0), ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(room);
            let name = Label::new(egui::RichText::new(name).size(13.0).color(QUIET));
            ui.add(name.truncate().show_tooltip_when_elided(false)).on_hover_text(help);
        });
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.push_id(name, control).inner
    };
    ui.horizontal(row).inner
}

pub fn control(ui: &mut Ui, slot: Slot<'_>) -> Outcome {
    let is_changed = match slot {
        Slot::Switch(switch) => ui.checkbox(switch, "").changed(),
        Slot::Whole(value, range) => number(ui, value, range),
        Slot::Number(value, range) => number(ui, value, range),
        Slot::NumberOrAuto(value, range) => {
            let mut is_auto = value.is_none();
            if ui.toggle_value(&mut is_auto, "auto").changed() {
                *value = (!is_auto).then_some(range.min.midpoint(range.max) as f32);
            }
            value.as_mut().is_some_and(|value| number(ui, value, range))
        }
        Slot::Vector(values, range) => vector(ui, values, range),
        Slot::PointOrAuto(point, range) => {
            let mut is_auto = point.is_none();
            if ui.toggle_value(&mut is_auto, "auto").changed() {
                *point = (!is_auto).then_some([range.min.midpoint(range.max) as f32; 2]);
            }
            point.as_mut().is_some_and(|point| vector(ui, point, range))
        }
        Slot::Arrows(arrows, _) => count(ui, arrows, "drawn"),
        Slot::Path(keys) => count(ui, keys, "keys; V adds one"),
        Slot::Scale(scale, range) => vector(ui, &mut scale.0, range),
        Slot::Color(color) => pick_color(ui, color),
        Slot::ColorOrNone(color) => {
            let mut is_none = color.is_none();
            if ui.toggle_value(&mut is_none, "none").changed() {
                *color = (!is_none).then_some(Color::WHITE);
            }
            color.as_mut().is_some_and(|color| pick_color(ui, color))
        }
        Slot::Name(name) => type_name(ui, name),
        Slot::Choice(choice) => {
            let (words, mut index) = (choice.words(), choice.index());
            let is_changed = list(ui).show_index(ui, &mut index, words.len(), |index| words[index]).changed();
            choice.choose(index);
            is_changed
        }
        Slot::File(file) => {
            let size = vec2(ui.available_width() - 22.0, ui.spacing().interact_size.y);
            if ui.add_sized(size, Button::new(file.as_deref().map_or("Choose…".into(), name_of)).truncate()).clicked()
            {
                return Outcome::WantsFile;
            }
            file.take_if(|_| close_button(ui).on_hover_text("Do without this file").clicked()).is_some()
        }
        Slot::Source(source, generated) => return choose_source(ui, source, generated),
        Slot::Table(_) | Slot::Optional(_) | Slot::Named(_) => false,
    };
    if is_changed { Outcome::Changed } else { Outcome::Unchanged }
}

/// A list that is edited in the picture.
fn count<T>(ui: &mut Ui, items: &mut Vec<T>, words: &str) -> bool {
    ui.label(format!("{} {words}", items.len()));
    if !items.is_empty() && close_button(ui).on_hover_text("Remove them all").clicked() {
        items.clear();
    }
    false
}

fn pick_color(ui: &mut Ui, color: &mut Color) -> bool {
    // The picker rounds through HSV, even untouched.
    let mut picked = color.0;
    let is_changed = ui.color_edit_button_srgb(&mut picked).changed();
    color.0 = if is_changed { picked } else { color.0 };
    ui.monospace(color.to_string());
    is_changed
}

/// It is taken only when the typing ends, since half a name is a wrong one.
fn type_name(ui: &mut Ui, name: &mut String) -> bool {
    let id = ui.make_persistent_id("typed name");
    let mut typed: String = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| name.clone());
    let field = ui.text_edit_singleline(&mut typed);
    if field.lost_focus() {
        *name = typed;
    } else if field.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, typed));
    }
    field.lost_focus()
}

fn number<Number: Numeric>(ui: &mut Ui, value: &mut Number, range: Range) -> bool {
    let is_wide = range.max - range.min > WIDEST_EVEN_RANGE;
    if is_wide && range.min < 0.0 {
        return dragged(ui, value, range, ui.available_width(), "");
    }
    ui.spacing_mut().slider_width = (ui.available_width() - NUMBER_WIDTH - 4.0).max(10.0);
    let slider = Slider::new(value, Number::from_f64(range.min)..=Number::from_f64(range.max));
    let slider = slider.logarithmic(is_wide).smallest_positive(0.01).clamping(SliderClamping::Edits);
    ui.add(slider.show_value(false)).changed() | dragged(ui, value, range, NUMBER_WIDTH, "")
}

fn vector(ui: &mut Ui, values: &mut [f32], range: Range) -> bool {
    let width = ((ui.available_width() + 4.0) / values.len() as f32 - 4.0).floor();
    // A pair of lengths lies along X and Z, and a pair of shares across and down a picture.
    let axes: &[&str] = if values.len() == 2 && range.max > 1.0 { &["x", "z"] } else { &["x", "y", "z"] };
    values
        .iter_mut()
        .zip(axes)
        .fold(false, |is_changed, (value, axis)| dragged(ui, value, range, width, axis) | is_changed)
}

/// A number that is dragged, at a speed that suits its size, or typed.
fn dragged<Number: Numeric>(
    ui: &mut Ui,
    value: &mut Number,
    Range { min, max }: Range,
    width: f32,
    label: &str,
) -> bool {
    let speed = (0.01 * value.to_f64().abs().max(1.0)).min((max - min) / 200.0);
    let speed = if Number::INTEGRAL { speed.max(0.1) } else { speed };
    let number = DragValue::new(value).speed(speed).range(min..=max).clamp_existing_to_range(false);
    let number = number.custom_formatter(|value, _| ((value * 1e3).round() / 1e3).to_string()).clip_text(true);
    let number =
        if label.is_empty() { number } else { number.prefix(egui::RichText::new(format!("{label} ")).color(ACCENT)) };
    ui.spacing_mut().button_padding.x = 2.0;
    ui.add_sized([width.max(1.0), ui.spacing().interact_size.y], number).changed()
}

fn choose_source(ui: &mut Ui, source: &mut Source, generated: &'static [&'static str]) -> Outcome {
    let label = |source: &Source| match source {
        Source::None => "none".into(),
        Source::Generated(name) => (*name).into(),
        Source::File(file) => name_of(file),
    };
    let shown = label(source);
    let options = |ui: &mut Ui| {
        for option in [Source::None].into_iter().chain(generated.iter().copied().map(Source::Generated)) {
            ui.selectable_value(source, option.clone(), label(&option));
        }
        ui.selectable_label(false, "A file…").clicked()
    };
    let wants_file = list(ui).selected_text(shown).show_ui(ui, options).inner == Some(true);
    if wants_file { Outcome::WantsFile } else { Outcome::Unchanged }
}

fn list(ui: &Ui) -> ComboBox<'static> {
    ComboBox::from_id_salt("list").width(ui.available_width()).height(320.0).truncate()
}
