//! The manual's tables of keys, made from the declaration.

use std::path::Path;
use std::{env, fs};

use crate::scene::declare::{Range, Slot, Table};
use crate::scene::{Scene, Settings, write};

const MARKER: &str = "<!-- The rest is generated: UPDATE_DOCS=1 cargo test --lib manual -->\n";

/// The section on one table, and after it those on the tables inside it.
fn section(table: &mut dyn Table, path: &str, help: &str) -> String {
    let title = if path.is_empty() { "Top level".to_owned() } else { format!("`[{path}]`") };
    let mut text =
        format!("\n### {title}\n\n{help}\n\n| Key | Default | Values | Meaning |\n| --- | --- | --- | --- |\n");
    let mut inner = String::new();
    for field in table.fields() {
        let key = if path.is_empty() { field.name.to_owned() } else { format!("{path}.{}", field.name) };
        match field.slot {
            Slot::Table(table) => inner += &section(table, &key, field.help),
            Slot::Optional(table) => inner += &section(table.insert(), &key, &format!("{} Off if absent.", field.help)),
            Slot::Named(tables) => inner += &section(tables.insert(""), &format!("{key}.NAME"), field.help),
            slot => {
                let values = values(&slot);
                let default = write::value(slot, None).map_or("none".to_owned(), |value| format!("`{value}`"));
                text += &format!("| `{}` | {default} | {values} | {} |\n", field.name, field.help);
            }
        }
    }
    text + &inner
}

fn values(slot: &Slot<'_>) -> String {
    let within = |Range { min, max }: &Range| format!("{min} to {max}");
    let words = |words: &[&str]| words.iter().map(|word| format!("`{word}`")).collect::<Vec<_>>().join(", ");
    match slot {
        Slot::Switch(_) => words(&["true", "false"]),
        Slot::Whole(_, range) => format!("whole, {}", within(range)),
        Slot::Number(_, range) | Slot::Vector(_, range) | Slot::Scale(_, range) => within(range),
        Slot::NumberOrAuto(_, range) | Slot::PointOrAuto(_, range) => format!("`auto`, or {}", within(range)),
        Slot::Arrows(_, range) => format!("a list of `[x0, y0, x1, y1]`, {}", within(range)),
        Slot::Color(_) | Slot::ColorOrNone(_) => "colour".to_owned(),
        Slot::Name(_) => "a name, or a number from 0".to_owned(),
        Slot::Path(_) => "a list of `{ time, position, target, fov }`".to_owned(),
        Slot::Choice(choice) => words(choice.words()),
        Slot::File(_) => "file".to_owned(),
        Slot::Source(_, generated) => format!("`none`, {}, or a file", words(generated)),
        Slot::Table(_) | Slot::Optional(_) | Slot::Named(_) => unreachable!("a table has a section of its own"),
    }
}

#[test]
fn the_manual_lists_every_key_as_declared_and_its_example_opens() {
    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/scene-format.md");
    let page = fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
    let (prose, _) = page.split_once(MARKER).unwrap();
    let wanted = format!("{prose}{MARKER}{}", section(&mut Settings::default(), "", "Beside `version = 1`:"));
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&file, &wanted).unwrap();
    } else {
        assert!(page == wanted, "docs/scene-format.md is out of date: UPDATE_DOCS=1 cargo test --lib manual");
    }
    let (_, example) = prose.split_once("```toml").unwrap();
    Scene::from_toml(example.split_once("```").unwrap().0).unwrap();
}
