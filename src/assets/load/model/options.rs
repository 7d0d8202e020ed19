//! What an object asks of its model.

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::scene::{AUTO, NONE, Object};

#[derive(Debug, Clone, PartialEq)]
pub struct ModelOptions {
    /// A further folder that it may read from.
    pub textures: Option<PathBuf>,
    pub animation: String,
    pub variant: String,
}

impl Default for ModelOptions {
    fn default() -> Self {
        Self::of(&Object::default())
    }
}

impl ModelOptions {
    pub fn of(object: &Object) -> Self {
        Self { textures: object.textures.clone(), animation: object.animation.clone(), variant: object.variant.clone() }
    }

    /// The numbers of the clip and of the variant, among those that a file has.
    pub fn choose(&self, file: &Path, animations: &[String], variants: &[String]) -> Result<[Option<usize>; 2]> {
        let clip: Option<usize> = match self.animation.as_str() {
            AUTO => (!animations.is_empty()).then_some(0),
            name => find(file, "animation", name, animations)?,
        };
        Ok([clip, find(file, "variant", &self.variant, variants)?])
    }
}

fn find(file: &Path, kind: &str, wanted: &str, names: &[String]) -> Result<Option<usize>> {
    let by_name = names.iter().position(|name| name == wanted);
    let by_any_case = || names.iter().position(|name| name.eq_ignore_ascii_case(wanted));
    let by_number = || wanted.parse().ok().filter(|number| *number < names.len());
    match by_name.or_else(by_any_case).or_else(by_number) {
        _ if wanted == NONE => Ok(None),
        Some(number) => Ok(Some(number)),
        None if names.is_empty() => Err(Error::file(file, format_args!("has no {kind} `{wanted}`, nor any other"))),
        None => {
            let names: String = names.iter().map(|name| format!("`{name}`, ")).collect();
            Err(Error::file(file, format_args!("has no {kind} `{wanted}`; give {names}a number from 0, or `{NONE}`")))
        }
    }
}
