//! Programs, each compiled when it is first needed and with only the features that are.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use ahash::AHashMap;

use super::shader_source::Sources;
use crate::error::{Error, Result};
use crate::gl::{Gl, Program};

/// The uniform blocks, in the order of their binding points.
pub const BLOCKS: [&str; 4] = ["View", "Light", "Daylight", "Shadow"];

/// The files of a vertex and a fragment shader.
pub struct Shader(pub &'static str, pub &'static str);

bitflags::bitflags! {
    /// Each becomes a `#define`. A software renderer pays for both sides of every `if`.
    #[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
    pub struct Features: u32 {
        const LIT = 1;
        const CHROME = 1 << 1;
        const SPHERE_MAP = 1 << 2;
        const CUBE_MAP = 1 << 3;
        const PARALLAX = 1 << 4;
        const TEXTURE = 1 << 5;
        const CUTOUT = 1 << 6;
        const NORMAL_MAP = 1 << 7;
        const RELIEF = 1 << 8;
        const TWO_SIDED = 1 << 9;
        const FADE = 1 << 10;
        const FOG = 1 << 11;
        const UNDERWATER = 1 << 12;
        const SHADOW = 1 << 13;
        const SOFT_SHADOW = 1 << 14;
        const GLASS_SHADOW = 1 << 15;
        const HILL_SHADOW = 1 << 16;
        const SKY_CUBE = 1 << 17;
        const SKY_DAY = 1 << 18;
        const SKY_STUDIO = 1 << 19;
        const STARS = 1 << 20;
        const SOFTBOXES = 1 << 21;
        const BACKDROP = 1 << 22;
        const LOOP = 1 << 23;
        const VEIL = 1 << 24;
        const DETAIL = 1 << 25;
        const PLANAR = 1 << 26;
        const EXACT = 1 << 27;
        const RIPPLES = 1 << 28;
        const WAVES = 1 << 29;
        const MASK = 1 << 30;
        const FIELD = 1 << 31;
    }
}

impl Features {
    /// These features, or none.
    pub fn when(self, is_wanted: bool) -> Self {
        if is_wanted { self } else { Self::empty() }
    }
}

type Programs = AHashMap<(*const Shader, Features), Rc<Program>>;

#[derive(Default)]
pub struct Shaders {
    sources: Sources,
    current: RefCell<Programs>,
    /// From before the files changed, to stand in for an edit that does not compile.
    last_good: Programs,
    error: RefCell<Option<Error>>,
}

impl Shaders {
    pub fn load(&mut self, folder: &Path) -> Result<()> {
        self.sources = Sources::read(folder)?;
        self.last_good.extend(self.current.take());
        self.error.take();
        Ok(())
    }

    /// The first failure since the last call.
    pub fn take_error(&self) -> Option<Error> {
        self.error.take()
    }

    pub fn get(&self, gl: &Gl, shader: &'static Shader, features: Features) -> Result<Rc<Program>> {
        let key = (std::ptr::from_ref(shader), features);
        if let Some(program) = self.current.borrow().get(&key) {
            return Ok(program.clone());
        }
        let program = compile(gl, &self.sources, shader, features).or_else(|error| {
            self.error.borrow_mut().get_or_insert(error);
            self.last_good.get(&key).cloned().map_or_else(|| compile(gl, &Sources::default(), shader, features), Ok)
        })?;
        self.current.borrow_mut().insert(key, program.clone());
        Ok(program)
    }
}

fn compile(gl: &Gl, sources: &Sources, Shader(vertex, fragment): &Shader, features: Features) -> Result<Rc<Program>> {
    let defines: Vec<&str> = features.iter_names().map(|(name, _)| name).collect();
    let units = [sources.unit(vertex, &defines)?, sources.unit(fragment, &defines)?];
    Program::new(gl, [&units[0].text, &units[1].text], &BLOCKS).map(Rc::new).map_err(|(stage, log)| match stage {
        Some(stage) => Error::new(units[stage].explain(&log)),
        None => Error::file(&sources.folder.join(fragment), format!("cannot be linked with {vertex}: {}", log.trim())),
    })
}
