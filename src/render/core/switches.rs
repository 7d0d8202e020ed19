//! The `#define`s that a shader is compiled with. They take the place of `if`s on uniforms, because a
//! software renderer pays for both sides of every `if`.

use std::ops::{BitOr, BitOrAssign};

use smallvec::SmallVec;

/// Declares switches, each of which defines its own name in the shader.
macro_rules! switches {
    ($($(#[$help:meta])* $visibility:vis $name:ident),* $(,)?) => {$(
        $(#[$help])*
        $visibility const $name: $crate::render::core::Switch = $crate::render::core::Switch(stringify!($name));
    )*};
}
pub(in crate::render) use switches;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Switch(pub &'static str);

/// A set of switches, sorted so that equal sets are equal keys.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Switches(SmallVec<[Switch; 12]>);

impl Switch {
    /// This switch, or none.
    pub fn when(self, is_wanted: bool) -> Switches {
        Switches::from(self).when(is_wanted)
    }
}

impl Switches {
    pub fn none() -> Self {
        Self::default()
    }

    /// These switches, or none.
    pub fn when(self, is_wanted: bool) -> Self {
        if is_wanted { self } else { Self::none() }
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.0.iter().map(|switch| switch.0).collect()
    }
}

impl From<Switch> for Switches {
    fn from(switch: Switch) -> Self {
        Self(SmallVec::from_slice(&[switch]))
    }
}

impl<T: Into<Switches>> BitOrAssign<T> for Switches {
    fn bitor_assign(&mut self, others: T) {
        for switch in others.into().0 {
            if let Err(place) = self.0.binary_search(&switch) {
                self.0.insert(place, switch);
            }
        }
    }
}

impl<T: Into<Switches>> BitOr<T> for Switches {
    type Output = Self;

    fn bitor(mut self, others: T) -> Self {
        self |= others;
        self
    }
}

impl<T: Into<Switches>> BitOr<T> for Switch {
    type Output = Switches;

    fn bitor(self, others: T) -> Switches {
        others.into() | self
    }
}
