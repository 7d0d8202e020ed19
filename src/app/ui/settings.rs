//! A control for every setting, from the scene's own declaration.

use egui::collapsing_header::CollapsingState;
use egui::{Button, Key, Label, Sense, Sides, TextEdit, Ui};

use super::controls::{Outcome, control, labelled};
use super::widgets::{close_button, edit_scene, quiet};
use crate::app::session::{Action, FilePurpose, NewThing, Session};
use crate::scene::declare::{Field, NamedTables, OptionalTable, Slot, Table};
use crate::scene::walk::key_of;
use crate::scene::{MAX_ENTRIES, MAX_LAMPS};

/// The key that switches a table on, shown beside its name.
const ENABLED: &str = "enabled";

/// What was done in the panel, beyond changing values.
#[derive(Default)]
struct Touched {
    /// The keys whose controls were used.
    keys: Vec<(String, Outcome)>,
    added: Option<Action>,
}

pub fn show(ui: &mut Ui, session: &mut Session) {
    quiet(ui, "The keys of a scene file. Point at a name to read its help.");
    let mut touched = Touched::default();
    edit_scene(session, Action::Edit, |scene, session| {
        table(ui, scene, "", &mut touched);
        for (key, outcome) in touched.keys.drain(..) {
            match outcome {
                Outcome::WantsFile => session.apply(Action::Ask(FilePurpose::Setting(key))),
                _ => scene.follow(&key),
            }
        }
    });
    touched.added.into_iter().for_each(|action| session.apply(action));
}

fn table(ui: &mut Ui, contents: &mut dyn Table, parent: &str, touched: &mut Touched) {
    for Field { name, help, slot } in contents.fields().into_iter().filter(|field| field.name != ENABLED) {
        let key = key_of(parent, name);
        match slot {
            Slot::Table(inner) => fold(ui, &key, name, help, |_| ()).body(ui, |ui| table(ui, inner, &key, touched)),
            Slot::Optional(optional) => {
                let fold = fold(ui, &key, name, help, |ui| optional_switch(ui, optional));
                fold.body(ui, |ui| match optional.present() {
                    Some(inner) => table(ui, inner, &key, touched),
                    None => drop(quiet(ui, "Switch it on to see its settings.")),
                });
            }
            Slot::Named(named) => fold(ui, &key, name, help, |_| ()).body(ui, |ui| entries(ui, named, &key, touched)),
            value => match labelled(ui, name, help, |ui| control(ui, value)) {
                Outcome::Unchanged => {}
                outcome => touched.keys.push((key, outcome)),
            },
        }
    }
}

fn entries(ui: &mut Ui, named: &mut dyn NamedTables, parent: &str, touched: &mut Touched) {
    let (mut removed, mut names) = (None, Vec::new());
    for (name, entry) in named.entries() {
        let key = key_of(parent, name);
        let buttons = |ui: &mut Ui| {
            switch(ui, entry);
            if close_button(ui).on_hover_text("Remove").clicked() {
                removed = Some(name.to_owned());
            }
        };
        fold(ui, &key, name, "", buttons).body(ui, |ui| table(ui, entry, &key, touched));
        names.push(name.to_owned());
    }
    removed.into_iter().for_each(|name| named.remove(&name));
    ui.horizontal(|ui| {
        let id = ui.make_persistent_id("new name");
        let mut name: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let field = ui.add(TextEdit::singleline(&mut name).hint_text("New name").desired_width(140.0));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        let most: usize = if parent == "lights" { MAX_LAMPS } else { MAX_ENTRIES };
        let is_free = !names.iter().any(|taken| taken == name.trim()) && names.len() < most;
        let button = ui
            .add_enabled(is_free, Button::new("Add"))
            .on_disabled_hover_text("The name is taken, or the scene is full");
        if button.clicked() || is_entered && is_free && !name.trim().is_empty() {
            let typed: Option<String> = Some(std::mem::take(&mut name).trim().to_owned()).filter(|it| !it.is_empty());
            match parent {
                "mirrors" => touched.added = Some(Action::Add(NewThing::Mirror, typed)),
                "objects" => touched.added = Some(Action::Add(NewThing::Object, typed)),
                _ => {
                    let free = (1..).map(|number| format!("light-{number}")).find(|it| !names.contains(it));
                    named.insert(&typed.or(free).unwrap_or_default());
                }
            }
        }
        ui.data_mut(|data| data.insert_temp(id, name));
    });
}

fn optional_switch(ui: &mut Ui, optional: &mut dyn OptionalTable) {
    if let Some(table) = optional.present() {
        switch(ui, table);
    } else if ui.checkbox(&mut false, "").clicked() {
        optional.insert();
    }
}

fn switch(ui: &mut Ui, table: &mut dyn Table) {
    for field in table.fields() {
        if let (ENABLED, Slot::Switch(is_on)) = (field.name, field.slot) {
            ui.checkbox(is_on, "").on_hover_text(field.help);
        }
    }
}

/// A table's heading, which opens and closes its body.
struct Fold {
    state: CollapsingState,
    heading: egui::Response,
    help: &'static str,
}

fn fold(ui: &mut Ui, key: &str, name: &str, help: &'static str, buttons: impl FnOnce(&mut Ui)) -> Fold {
    let mut state = CollapsingState::load_with_default_open(ui, ui.make_persistent_id(key), false);
    let title = |ui: &mut Ui| {
        state.show_toggle_button(ui, egui::collapsing_header::paint_default_icon);
        if ui.add(Label::new(name).sense(Sense::CLICK)).clicked() {
            state.toggle(ui);
        }
    };
    let heading = ui.scope(|ui| Sides::new().show(ui, title, buttons)).response;
    Fold { state, heading, help }
}

impl Fold {
    fn body(mut self, ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
        self.state.show_body_indented(&self.heading, ui, |ui| {
            if !self.help.is_empty() {
                quiet(ui, self.help);
            }
            contents(ui);
        });
    }
}
