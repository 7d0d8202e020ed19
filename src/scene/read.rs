//! From TOML and `--set` into settings, with every value checked on the way.

use std::ops::Range as Span;
use std::path::{Path, PathBuf};

use toml::de::{DeArray, DeTable, DeValue};

use super::camera_path::PathKey;
use super::declare::{Choice, Range, Slot, Table};
use super::settings::{FOV, NONE, Object, PLACE, SECONDS, Settings};
use super::values::{Arrow, Color, Source};
use super::{migration, paths};
use crate::error::{Error, Result};

/// The newest scene format.
pub const VERSION: i64 = 1;
/// The most objects, mirrors or arrows. Each mirror needs a stencil value of its own.
pub const MAX_ENTRIES: usize = 200;

const BACKSLASH_HINT: &str = "write paths with / or in 'single quotes'";

/// What is wrong, and where in the text.
struct Fault {
    span: Span<usize>,
    message: String,
}

/// Reads a whole scene. `file` names it in errors, and paths in it start from `folder`.
pub fn scene(text: &str, file: &Path, folder: &Path) -> Result<Settings> {
    read_document(text, folder).map_err(|fault| {
        let before = text.as_bytes().iter().take(fault.span.start);
        Error::line(file, 1 + before.filter(|&&byte| byte == b'\n').count(), fault.message)
    })
}

fn read_document(text: &str, folder: &Path) -> Result<Settings, Fault> {
    let mut document = DeTable::parse(text).map_err(|error| syntax_fault(text, &error))?.into_inner();
    let version = document.remove("version").ok_or_else(|| Fault {
        span: 0..0,
        message: format!("the key `version` is missing; begin the file with `version = {VERSION}`"),
    })?;
    check_version(version.get_ref()).map_err(|message| Fault { span: version.span(), message })?;
    let mut settings = Settings::default();
    let found_shore: Option<bool> = migration::take_find_shore(&mut document);
    read_table(&mut Slot::Table(&mut settings), &document, "", folder)?;
    // The mirror has no use for arrows, so with no `source` beside them they mean the photo's own water.
    let water = document.get("photo").and_then(|photo| photo.get_ref().get("water"));
    if water.is_some_and(|water| water.get_ref().get("source").is_none()) {
        settings.follow("photo.water.arrows");
    }
    if found_shore == Some(false) {
        migration::fix_waterline(&mut settings);
    }
    // A panorama with no `kind` beside it can only be meant to be seen.
    if document.get("sky").is_some_and(|sky| sky.get_ref().get("kind").is_none()) {
        settings.follow("sky.image");
    }
    follow_models(&mut settings, &Settings::default(), |name, key| {
        document.get("objects").and_then(|objects| objects.get_ref().get(name)?.get_ref().get(key)).is_some()
    });
    Ok(settings)
}

/// Gives each object whose model has changed the axis and the shading that suit it, unless the key `is_stated`.
fn follow_models(settings: &mut Settings, before: &Settings, is_stated: impl Fn(&str, &str) -> bool) {
    for (name, object) in &mut settings.objects.0 {
        let (up, shading) = (object.up, object.shading);
        object.suit_model(before.objects.get(name).unwrap_or(&Object::default()));
        object.up = if is_stated(name, "up") { up } else { object.up };
        object.shading = if is_stated(name, "shading") { shading } else { object.shading };
    }
}

fn syntax_fault(text: &str, error: &toml::de::Error) -> Fault {
    let span = error.span().unwrap_or(0..0);
    let start = text.get(..span.start).and_then(|before| before.rfind('\n')).map_or(0, |end| end + 1);
    let line: String = text[start..].split(['\r', '\n']).next().unwrap_or("").trim_ascii().chars().take(80).collect();
    let hint = if line.contains(['“', '”', '‘', '’', '\u{a0}']) {
        "; retype its curly quotes or non-breaking spaces as plain ones".to_owned()
    } else if line.contains('\\') {
        format!("; {BACKSLASH_HINT}")
    } else {
        String::new()
    };
    Fault { span, message: format!("{}, in `{line}`{hint}", error.message()) }
}

fn check_version(value: &DeValue<'_>) -> Result<(), String> {
    match number(value) {
        Some(version) if version == VERSION as f64 => Ok(()),
        Some(version) if version > VERSION as f64 => {
            Err(format!("version {version} is newer than this mirrorpool reads (version {VERSION}); update mirrorpool"))
        }
        _ => Err(format!("version: {}", expected(&format!("the number {VERSION}"), value))),
    }
}

fn read_table(parent: &mut Slot<'_>, table: &DeTable<'_>, prefix: &str, folder: &Path) -> Result<(), Fault> {
    // An empty table still switches its subject on.
    if let Slot::Optional(optional) = parent {
        optional.insert();
    }
    for (name, value) in table {
        let key = format!("{prefix}{}", name.get_ref());
        let fault = |cause: String| Fault { span: name.span(), message: format!("{key}: {cause}") };
        let mut slot = child(reborrow(parent), name.get_ref()).map_err(fault)?;
        match value.get_ref() {
            DeValue::Table(inner) if slot.is_table() => read_table(&mut slot, inner, &format!("{key}."), folder)?,
            value => assign(slot, value, folder).map_err(fault)?,
        }
    }
    Ok(())
}

/// Sets one dotted key from a TOML value; a bare word is a string.
pub fn setting(settings: &mut Settings, key: &str, text: &str) -> Result<()> {
    let before: Settings = settings.clone();
    set_key(settings, key, text)?;
    // The value is a file's name, an object's table, or a table of objects.
    let value = DeValue::parse(text).map(toml::Spanned::into_inner);
    follow_models(settings, &before, |name, key| {
        let Ok(value) = &value else { return false };
        value.get(name).map_or(value, |object| object.get_ref()).get(key).is_some()
    });
    Ok(())
}

fn set_key(settings: &mut Settings, key: &str, text: &str) -> Result<()> {
    let fail = |cause: String| Error::new(format!("{key}: {cause}"));
    let here = Path::new("");
    let mut slot = find(settings, key).map_err(fail)?;
    let is_text = matches!(slot, Slot::File(_) | Slot::Source(..) | Slot::Name(_));
    let text = &*as_toml(text, &slot);
    match DeValue::parse(text).map(toml::Spanned::into_inner) {
        Ok(DeValue::Table(inner)) if slot.is_table() => {
            read_table(&mut slot, &inner, &format!("{key}."), here).map_err(|fault| Error::new(fault.message))
        }
        Ok(value) if value.is_str() || !is_text => assign(slot, &value, here).map_err(fail),
        _ => assign(slot, &DeValue::String(text.into()), here).map_err(fail),
    }
}

/// What people type for numbers and TOML lacks: `.5`, and `1,2,3`, which no shell takes for a pattern.
fn as_toml(text: &str, slot: &Slot<'_>) -> String {
    let number = |text: &str| match text.trim().parse::<f64>() {
        Ok(number) if number.is_finite() && DeValue::parse(text.trim()).is_err() => format!("{number:?}"),
        _ => text.to_owned(),
    };
    match slot {
        Slot::Vector(..) | Slot::PointOrAuto(..) | Slot::Scale(..) if text.contains(',') => {
            let items: Vec<String> = text.trim_matches(['[', ']']).split(',').map(number).collect();
            format!("[{}]", items.join(","))
        }
        Slot::Arrows(..) if text.contains(',') => {
            let rows = text.split(']').map(|row| row.trim_matches(['[', ',', ' '])).filter(|row| !row.is_empty());
            let rows = rows.map(|row| format!("[{}]", row.split(',').map(number).collect::<Vec<_>>().join(",")));
            format!("[{}]", rows.collect::<Vec<_>>().join(","))
        }
        Slot::Whole(..) | Slot::Number(..) | Slot::NumberOrAuto(..) | Slot::Scale(..) => number(text),
        _ => text.to_owned(),
    }
}

/// The setting at a dotted key. Absent tables on the way are added.
pub fn find<'a>(settings: &'a mut Settings, key: &str) -> Result<Slot<'a>, String> {
    split_key(key).iter().try_fold(Slot::Table(settings), |slot, name| child(slot, name))
}

/// Splits at dots as TOML does, so that a quoted name may hold one.
fn split_key(key: &str) -> Vec<String> {
    let Ok(mut table) = format!("{key} = 0").parse::<toml::Table>() else {
        return key.split('.').map(str::to_owned).collect();
    };
    let mut names = Vec::new();
    while let Some((name, value)) = table.into_iter().next() {
        names.push(name);
        let toml::Value::Table(inner) = value else { break };
        table = inner;
    }
    names
}

fn reborrow<'a>(table: &'a mut Slot<'_>) -> Slot<'a> {
    match table {
        Slot::Table(table) => Slot::Table(*table),
        Slot::Optional(optional) => Slot::Optional(*optional),
        Slot::Named(named) => Slot::Named(*named),
        _ => unreachable!("only tables are read key by key"),
    }
}

fn child<'a>(parent: Slot<'a>, name: &str) -> Result<Slot<'a>, String> {
    let table: &mut dyn Table = match parent {
        Slot::Table(table) => table,
        Slot::Optional(optional) => optional.insert(),
        Slot::Named(named) => {
            if named.entries().iter().filter(|(known, _)| *known != name).count() >= MAX_ENTRIES {
                return Err(format!("a scene holds at most {MAX_ENTRIES} of these"));
            }
            return Ok(Slot::Table(named.insert(name)));
        }
        _ => return Err(format!("there is no `{name}` inside a single value")),
    };
    let mut fields = table.fields();
    match fields.iter().position(|field| field.name == name) {
        Some(index) => Ok(fields.swap_remove(index).slot),
        None => {
            let known: Vec<&str> = fields.iter().map(|field| field.name).collect();
            Err(unknown_key(name, &known))
        }
    }
}

fn unknown_key(name: &str, known: &[&str]) -> String {
    let hint: String = suggestion(name, known).unwrap_or_else(|| format!("; the keys here are {}", known.join(", ")));
    format!("unknown key `{name}`{hint}")
}

/// A question to end a sentence with, if `word` looks like a slip for a known one, or like a part of it.
pub fn suggestion(word: &str, known: &[&str]) -> Option<String> {
    let word: String = word.to_lowercase().chars().take(64).collect();
    let slips = |known: &&&str| strsim::damerau_levenshtein(&word, known);
    let is_part = |known: &str| word.len().min(known.len()) >= 3 && (known.contains(&word) || word.starts_with(known));
    let likely = known.iter().filter(|known| slips(known) <= (word.len() / 4).max(1) || is_part(known));
    likely.min_by_key(slips).map(|meant| format!("; did you mean `{meant}`?"))
}

fn assign(slot: Slot<'_>, value: &DeValue<'_>, folder: &Path) -> Result<(), String> {
    match slot {
        Slot::Switch(switch) => *switch = value.as_bool().ok_or_else(|| expected("true or false", value))?,
        Slot::Whole(whole, range) => match bounded(value, range)? {
            number if number.fract() == 0.0 => *whole = number as u32,
            _ => return Err(expected("a whole number", value)),
        },
        Slot::Number(number, range) => *number = bounded(value, range)?,
        Slot::NumberOrAuto(number, _) if value.as_str() == Some("auto") => *number = None,
        Slot::NumberOrAuto(number, range) => *number = Some(bounded(value, range)?),
        Slot::Vector(vector, range) => assign_vector(vector, value, range)?,
        Slot::PointOrAuto(point, _) if value.as_str() == Some("auto") => *point = None,
        Slot::PointOrAuto(point, range) => assign_vector(point.insert([0.0; 2]), value, range)?,
        Slot::Arrows(arrows, _) if value.as_str() == Some("none") => arrows.clear(),
        Slot::Arrows(arrows, range) => *arrows = read_arrows(value, range)?,
        Slot::Scale(scale, range) if value.is_array() => assign_vector(&mut scale.0, value, range)?,
        Slot::Scale(scale, range) => scale.0 = [bounded(value, range)?; 3],
        Slot::Color(color) => *color = read_color(value)?,
        Slot::ColorOrNone(color) if value.as_str() == Some(NONE) => *color = None,
        Slot::ColorOrNone(color) => *color = Some(read_color(value)?),
        Slot::Name(name) => {
            let text = value.as_str().map(str::to_owned).or(number(value).map(|number| number.to_string()));
            *name = text.ok_or_else(|| expected("a name in quotes, or a number", value))?;
        }
        Slot::Path(keys) if value.as_str() == Some(NONE) => keys.clear(),
        Slot::Path(keys) => *keys = read_path(value)?,
        Slot::Choice(choice) => assign_choice(choice, value)?,
        Slot::File(file) => *file = path(value, folder)?,
        Slot::Source(source, generated) => {
            *source = match generated.iter().find(|&&name| value.as_str() == Some(name)) {
                Some(name) => Source::Generated(name),
                None => path(value, folder)?.map_or(Source::None, Source::File),
            };
        }
        Slot::Table(_) | Slot::Optional(_) | Slot::Named(_) => return Err(expected("a table of keys", value)),
    }
    Ok(())
}

fn assign_vector(vector: &mut [f32], value: &DeValue<'_>, range: Range) -> Result<(), String> {
    let items = value.as_array().filter(|items| items.len() == vector.len());
    let items = items.ok_or_else(|| expected(&format!("{} numbers in [brackets]", vector.len()), value))?;
    for (component, item) in vector.iter_mut().zip(items.iter()) {
        *component = bounded(item.get_ref(), range)?;
    }
    Ok(())
}

fn read_arrows(value: &DeValue<'_>, range: Range) -> Result<Vec<Arrow>, String> {
    let wanted: String = format!("at most {MAX_ENTRIES} arrows, as [[x0, y0, x1, y1], ...] in shares of the photo");
    let is_list = |items: &&DeArray<'_>| items.len() <= MAX_ENTRIES && items.iter().all(|it| it.get_ref().is_array());
    let items = value.as_array().filter(is_list).ok_or_else(|| expected(&wanted, value))?;
    let mut arrows: Vec<Arrow> = vec![[0.0; 4]; items.len()];
    for (number, (arrow, item)) in (1..).zip(arrows.iter_mut().zip(items.iter())) {
        assign_vector(arrow, item.get_ref(), range).map_err(|cause| format!("arrow {number}: {cause}"))?;
    }
    Ok(arrows)
}

fn read_color(value: &DeValue<'_>) -> Result<Color, String> {
    value.as_str().and_then(Color::parse).ok_or_else(|| expected("a colour \"#rrggbb\"", value))
}

fn read_path(value: &DeValue<'_>) -> Result<Vec<PathKey>, String> {
    let wanted: String =
        format!("a list of at most {MAX_ENTRIES} keys, as [{{ time = 0, position = [x, y, z] }}, ...]");
    let items = value.as_array().filter(|items| items.len() <= MAX_ENTRIES).ok_or_else(|| expected(&wanted, value))?;
    let read = |(number, item): (usize, &toml::Spanned<DeValue<'_>>)| {
        read_path_key(item.get_ref()).map_err(|cause| format!("key {number}: {cause}"))
    };
    let keys: Vec<PathKey> = (1..).zip(items.iter()).map(read).collect::<Result<_, _>>()?;
    match keys.windows(2).position(|pair| pair[1].time <= pair[0].time) {
        Some(place) => Err(format!("key {}: its time must be later than that of the key before", place + 2)),
        None => Ok(keys),
    }
}

fn read_path_key(item: &DeValue<'_>) -> Result<PathKey, String> {
    let table = item.as_table().ok_or_else(|| expected("a table such as { time = 0, fov = 30 }", item))?;
    let mut key: PathKey = PathKey::default();
    for (name, value) in table {
        let slot: Slot = match name.get_ref().as_ref() {
            "time" => Slot::Number(&mut key.time, SECONDS),
            "position" => Slot::Vector(key.position.insert([0.0; 3]), PLACE),
            "target" => Slot::Vector(key.target.insert([0.0; 3]), PLACE),
            "fov" => Slot::Number(key.fov.insert(0.0), FOV),
            other => return Err(unknown_key(other, &["time", "position", "target", "fov"])),
        };
        assign(slot, value.get_ref(), Path::new("")).map_err(|cause| format!("{}: {cause}", name.get_ref()))?;
    }
    item.get("time").map(|_| key).ok_or_else(|| "it has no `time`".to_owned())
}

fn assign_choice(choice: &mut dyn Choice, value: &DeValue<'_>) -> Result<(), String> {
    let words = choice.words();
    let index = words.iter().position(|word| value.as_str().is_some_and(|text| text.eq_ignore_ascii_case(word)));
    choice.choose(index.ok_or_else(|| expected(&format!("one of {}", words.join(", ")), value))?);
    Ok(())
}

fn path(value: &DeValue<'_>, folder: &Path) -> Result<Option<PathBuf>, String> {
    match value.as_str() {
        Some("" | "none") => Ok(None),
        // In double quotes, the backslashes of "models\new\teapot.obj" are a line end and a tab.
        Some(text) if text.contains(char::is_control) && !folder.join(text).exists() => {
            Err(format!("{text:?} holds a backslash that TOML takes for an escape; {BACKSLASH_HINT}"))
        }
        Some(text) => Ok(Some(paths::resolve(folder, text))),
        None => Err(expected("a file name in quotes", value)),
    }
}

fn number(value: &DeValue<'_>) -> Option<f64> {
    match value {
        DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix()).ok().map(|whole| whole as f64),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}

fn bounded(value: &DeValue<'_>, Range { min, max }: Range) -> Result<f32, String> {
    let within = number(value).map(|number| number as f32).filter(|number| (min as f32..=max as f32).contains(number));
    within.ok_or_else(|| expected(&format!("a number from {min} to {max}"), value))
}

fn expected(wanted: &str, found: &DeValue<'_>) -> String {
    let found = match found {
        DeValue::String(text) => format!("{text:?}"),
        DeValue::Integer(whole) => whole.to_string(),
        DeValue::Float(float) => float.to_string(),
        DeValue::Boolean(switch) => switch.to_string(),
        DeValue::Array(items) => format!("a list of {}", items.len()),
        other => format!("a {}", other.type_str()),
    };
    format!("expected {wanted}, found {found}")
}
