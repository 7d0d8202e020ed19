//! One layout of a headerless heightmap.

use std::fmt::{self, Display};

use super::grid::{Grid, Unit};

#[derive(Clone, Copy, PartialEq)]
pub enum Depth {
    U8,
    U16,
    I16,
    F32,
}

/// One way to read the bytes.
#[derive(Clone, Copy)]
pub struct Reading {
    pub width: usize,
    pub height: usize,
    pub depth: Depth,
    pub big_endian: bool,
    pub channels: usize,
}

impl Depth {
    pub fn bytes(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U16 | Self::I16 => 2,
            Self::F32 => 4,
        }
    }
}

impl Reading {
    /// The bytes of a cell's first channel.
    pub fn cell<'a>(&self, bytes: &'a [u8], index: usize) -> &'a [u8] {
        &bytes[index * self.channels * self.depth.bytes()..][..self.depth.bytes()]
    }

    pub fn value(&self, bytes: &[u8], index: usize) -> f32 {
        let cell = self.cell(bytes, index).iter();
        let shift_in = |bits: u32, byte: &u8| bits << 8 | u32::from(*byte);
        let bits = if self.big_endian { cell.fold(0, shift_in) } else { cell.rfold(0, shift_in) };
        match self.depth {
            Depth::U8 | Depth::U16 => bits as f32,
            Depth::I16 => f32::from(bits as i16),
            Depth::F32 => f32::from_bits(bits),
        }
    }

    pub fn grid(&self, bytes: &[u8]) -> Grid {
        let unit = match self.depth {
            Depth::U8 => Unit::ShareOf(255.0),
            Depth::U16 => Unit::ShareOf(65535.0),
            Depth::I16 => Unit::Whole,
            Depth::F32 => Unit::Real,
        };
        let values = (0..self.width * self.height).map(|index| self.value(bytes, index)).collect();
        Grid { width: self.width, height: self.height, values, unit }
    }
}

/// In the words of the settings.
impl Display for Reading {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} x {}, ", self.width, self.height)?;
        let order = if self.big_endian { "big" } else { "little" };
        match self.depth {
            Depth::U8 => write!(formatter, "u8"),
            Depth::U16 => write!(formatter, "u16, {order}-endian"),
            Depth::I16 => write!(formatter, "i16, {order}-endian"),
            Depth::F32 => write!(formatter, "f32, {order}-endian"),
        }
    }
}
