//! The types that settings have, beyond plain numbers.

use std::fmt::{self, Display};
use std::path::PathBuf;

use nalgebra_glm::Vec3;

/// An sRGB colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#')?;
        let valid = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| valid).map(Self::hex)
    }

    pub fn linear(self) -> Vec3 {
        self.0.map(|channel| srgb_to_linear(f32::from(channel) / 255.0)).into()
    }
}

impl Display for Color {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(formatter, "#{red:02x}{green:02x}{blue:02x}")
    }
}

pub fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}

pub fn linear_to_srgb(value: f32) -> f32 {
    if value <= 0.003_130_8 { value * 12.92 } else { 1.055 * value.powf(1.0 / 2.4) - 0.055 }
}

/// A factor along each axis, written as one number when the three are equal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Scale(pub [f32; 3]);

/// A tail's x and y, then a head's, in shares of a photo from its top left.
pub type Arrow = [f32; 4];

/// Where a picture comes from.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Source {
    None,
    Generated(&'static str),
    File(PathBuf),
}

/// A table with an `enabled` key.
pub trait Switched: Default {
    fn enabled(&self) -> bool;
    fn set_enabled(&mut self, enabled: bool);
}

/// A table that may be absent, present but switched off, or on.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Optional<T>(pub Option<T>);

impl<T: Switched> Optional<T> {
    pub fn on(&self) -> Option<&T> {
        self.0.as_ref().filter(|table| table.enabled())
    }

    pub fn on_mut(&mut self) -> Option<&mut T> {
        self.0.as_mut().filter(|table| table.enabled())
    }

    pub fn switch_on(&mut self) -> &mut T {
        let table = self.0.get_or_insert_default();
        table.set_enabled(true);
        table
    }

    pub fn switch_off(&mut self) {
        if let Some(table) = &mut self.0 {
            table.set_enabled(false);
        }
    }
}

/// Tables by name, in the order they were added.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Named<T>(pub Vec<(String, T)>);

impl<T: Switched> Named<T> {
    /// The tables that are switched on.
    pub fn on(&self) -> impl Iterator<Item = (&str, &T)> {
        let all = self.0.iter().map(|(name, table)| (name.as_str(), table));
        all.filter(|(_, table)| table.enabled())
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.position(name).map(|index| &self.0[index].1)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.position(name).map(|index| &mut self.0[index].1)
    }

    /// The table of that name, added with its defaults if it was absent.
    pub fn entry(&mut self, name: &str) -> &mut T {
        let index = self.position(name).unwrap_or_else(|| {
            self.0.push((name.to_owned(), T::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == name)
    }
}
