//! How a setting is declared once, and then reached by TOML, `--set`, the panel and the manual.

use std::path::PathBuf;

use super::camera_path::PathKey;
use super::values::{Arrow, Color, Named, Optional, Scale, Source, Switched};

/// One key of a table.
pub struct Field<'a> {
    pub name: &'static str,
    pub help: &'static str,
    pub slot: Slot<'a>,
}

/// A setting's value, open for editing, with what it may hold.
pub enum Slot<'a> {
    Switch(&'a mut bool),
    Whole(&'a mut u32, Range),
    Number(&'a mut f32, Range),
    /// `None` is written `"auto"`.
    NumberOrAuto(&'a mut Option<f32>, Range),
    Vector(&'a mut [f32], Range),
    /// `None` is written `"auto"`.
    PointOrAuto(&'a mut Option<[f32; 2]>, Range),
    Arrows(&'a mut Vec<Arrow>, Range),
    Path(&'a mut Vec<PathKey>),
    Scale(&'a mut Scale, Range),
    Color(&'a mut Color),
    ColorOrNone(&'a mut Option<Color>),
    /// Of something that only a file knows of.
    Name(&'a mut String),
    Choice(&'a mut dyn Choice),
    File(&'a mut Option<PathBuf>),
    /// A file, or one of the listed generated pictures.
    Source(&'a mut Source, &'static [&'static str]),
    Table(&'a mut dyn Table),
    Optional(&'a mut dyn OptionalTable),
    Named(&'a mut dyn NamedTables),
}

impl Slot<'_> {
    pub fn is_table(&self) -> bool {
        matches!(self, Self::Table(_) | Self::Optional(_) | Self::Named(_))
    }
}

/// The values a number may take, ends included.
#[derive(Clone, Copy)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

pub trait Table {
    fn fields(&mut self) -> Vec<Field<'_>>;
}

/// A table that is off while absent.
pub trait OptionalTable {
    fn present(&mut self) -> Option<&mut dyn Table>;
    /// The table, added with its defaults if it was absent.
    fn insert(&mut self) -> &mut dyn Table;
}

/// Any number of like tables, such as `objects.NAME`.
pub trait NamedTables {
    fn entries(&mut self) -> Vec<(&str, &mut dyn Table)>;
    /// The table of that name, added with its defaults if it was absent.
    fn insert(&mut self, name: &str) -> &mut dyn Table;
    fn remove(&mut self, name: &str);
}

/// One of a few words.
pub trait Choice {
    fn words(&self) -> &'static [&'static str];
    fn index(&self) -> usize;
    fn choose(&mut self, index: usize);

    fn word(&self) -> &'static str {
        self.words()[self.index()]
    }
}

/// A type that a setting can have; `Bounds` is what its declaration states after `in`.
pub trait Setting {
    type Bounds;
    fn slot(&mut self, bounds: Self::Bounds) -> Slot<'_>;
}

macro_rules! setting_types {
    ($($type:ty, $bounds:ty => $slot:expr;)*) => {$(
        impl Setting for $type {
            type Bounds = $bounds;
            fn slot(&mut self, bounds: $bounds) -> Slot<'_> {
                let slot: for<'a> fn(&'a mut Self, $bounds) -> Slot<'a> = $slot;
                slot(self, bounds)
            }
        }
    )*};
}

setting_types! {
    bool, () => |value, ()| Slot::Switch(value);
    u32, Range => |value, range| Slot::Whole(value, range);
    f32, Range => |value, range| Slot::Number(value, range);
    Option<f32>, Range => |value, range| Slot::NumberOrAuto(value, range);
    [f32; 2], Range => |value, range| Slot::Vector(value, range);
    [f32; 3], Range => |value, range| Slot::Vector(value, range);
    Option<[f32; 2]>, Range => |value, range| Slot::PointOrAuto(value, range);
    Vec<Arrow>, Range => |value, range| Slot::Arrows(value, range);
    Scale, Range => |value, range| Slot::Scale(value, range);
    Color, () => |value, ()| Slot::Color(value);
    Option<Color>, () => |value, ()| Slot::ColorOrNone(value);
    String, () => |value, ()| Slot::Name(value);
    Vec<PathKey>, () => |value, ()| Slot::Path(value);
    Option<PathBuf>, () => |value, ()| Slot::File(value);
    Source, &'static [&'static str] => |value, generated| Slot::Source(value, generated);
}

impl<T: Switched + Table> Setting for Optional<T> {
    type Bounds = ();
    fn slot(&mut self, (): ()) -> Slot<'_> {
        Slot::Optional(self)
    }
}

impl<T: Switched + Table> Setting for Named<T> {
    type Bounds = ();
    fn slot(&mut self, (): ()) -> Slot<'_> {
        Slot::Named(self)
    }
}

impl<T: Switched + Table> OptionalTable for Optional<T> {
    fn present(&mut self) -> Option<&mut dyn Table> {
        Some(self.0.as_mut()?)
    }

    fn insert(&mut self) -> &mut dyn Table {
        self.0.get_or_insert_default()
    }
}

impl<T: Switched + Table> NamedTables for Named<T> {
    fn entries(&mut self) -> Vec<(&str, &mut dyn Table)> {
        self.0.iter_mut().map(|(name, table)| (name.as_str(), table as &mut dyn Table)).collect()
    }

    fn insert(&mut self, name: &str) -> &mut dyn Table {
        self.entry(name)
    }

    fn remove(&mut self, name: &str) {
        self.0.retain(|(known, _)| known != name);
    }
}

pub const fn range(min: f64, max: f64) -> Range {
    Range { min, max }
}

/// Declares a table: each key's help, name, type, default and bounds.
/// A `switched` table also gets the key `enabled`.
macro_rules! table {
    ($(#[$meta:meta])* switched $name:ident { $($keys:tt)* }) => {
        table! {
            $(#[$meta])*
            $name {
                /// Switches this table off without losing its settings.
                enabled: bool = true;
                $($keys)*
            }
        }

        impl $crate::scene::values::Switched for $name {
            fn enabled(&self) -> bool {
                self.enabled
            }

            fn set_enabled(&mut self, enabled: bool) {
                self.enabled = enabled;
            }
        }
    };
    ($(#[$meta:meta])* $name:ident {
        $(#[doc = $help:literal] $key:ident: $type:ty = $default:expr $(, in $bounds:expr)?;)*
    }) => {
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq)]
        pub struct $name {
            $(#[doc = $help] pub $key: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($key: $default,)* }
            }
        }

        impl $crate::scene::declare::Table for $name {
            fn fields(&mut self) -> Vec<$crate::scene::declare::Field<'_>> {
                vec![$($crate::scene::declare::Field {
                    name: stringify!($key).trim_start_matches("r#"),
                    help: $help.trim(),
                    slot: $crate::scene::declare::Setting::slot(&mut self.$key, ($($bounds)?)),
                },)*]
            }
        }

        impl $crate::scene::declare::Setting for $name {
            type Bounds = ();
            fn slot(&mut self, (): ()) -> $crate::scene::declare::Slot<'_> {
                $crate::scene::declare::Slot::Table(self)
            }
        }
    };
}

/// Declares an enum and the word that stands for each variant in a scene file.
macro_rules! choice {
    ($name:ident { $($variant:ident = $word:literal),* $(,)? }) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }

        impl $crate::scene::declare::Choice for $name {
            fn words(&self) -> &'static [&'static str] {
                &[$($word,)*]
            }

            fn index(&self) -> usize {
                *self as usize
            }

            fn choose(&mut self, index: usize) {
                *self = Self::ALL[index];
            }
        }

        impl $crate::scene::declare::Setting for $name {
            type Bounds = ();
            fn slot(&mut self, (): ()) -> $crate::scene::declare::Slot<'_> {
                $crate::scene::declare::Slot::Choice(self)
            }
        }
    };
}

pub(super) use {choice, table};
