//! Programs, each compiled when it is first needed and with only the switches that are.

use std::cell::RefCell;
use std::path::Path;
use std::rc::Rc;

use ahash::AHashMap;

use super::shader_source::{Sources, Unit};
use super::switches::Switches;
use crate::error::{Error, Result};
use crate::gl::{Gl, Program, UniformBlocks};

/// The files of a vertex and a fragment shader. A name is unique among all folders of `glsl/`. One file may hold both
/// stages, since the first is compiled with `VERTEX` defined.
pub struct Shader(pub &'static str, pub &'static str);

type Key = (*const Shader, Switches);

pub struct Shaders {
    gl: Gl,
    pub blocks: UniformBlocks,
    sources: Sources,
    current: RefCell<AHashMap<Key, Rc<Program>>>,
    /// From before the files changed, to stand in for an edit that does not compile.
    last_good: AHashMap<Key, Rc<Program>>,
    error: RefCell<Option<Error>>,
}

impl Shaders {
    pub fn new(gl: &Gl) -> Self {
        let (sources, current, last_good, error) = Default::default();
        Self { gl: gl.clone(), blocks: UniformBlocks::new(gl), sources, current, last_good, error }
    }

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

    pub fn get(&self, shader: &'static Shader, switches: Switches) -> Result<Rc<Program>> {
        let key: Key = (std::ptr::from_ref(shader), switches);
        if let Some(program) = self.current.borrow().get(&key) {
            return Ok(program.clone());
        }
        let program: Rc<Program> = self.compile(&self.sources, shader, &key.1).or_else(|error| {
            self.error.borrow_mut().get_or_insert(error);
            self.last_good.get(&key).cloned().map_or_else(|| self.compile(&Sources::default(), shader, &key.1), Ok)
        })?;
        self.current.borrow_mut().insert(key, program.clone());
        Ok(program)
    }

    /// The vertex and fragment source of each variant compiled so far.
    #[cfg(test)]
    pub fn variants(&self) -> Vec<[String; 2]> {
        // The keys were made from `&'static Shader`s.
        let source = |(shader, switches): &Key| units(&self.sources, unsafe { &**shader }, switches);
        self.current.borrow().keys().flat_map(source).map(|units| units.map(|unit| unit.text)).collect()
    }

    fn compile(&self, sources: &Sources, shader: &Shader, switches: &Switches) -> Result<Rc<Program>> {
        let stages: [Unit; 2] = units(sources, shader, switches)?;
        let explain = |(stage, log): (Option<usize>, String)| match stage {
            Some(stage) => Error::new(stages[stage].explain(&log)),
            None => Error::file(&sources.path(shader.1), format!("cannot be linked with {}: {}", shader.0, log.trim())),
        };
        let texts: [&str; 2] = [&stages[0].text, &stages[1].text];
        let mut program: Program = Program::new(&self.gl, texts, &self.blocks).map_err(explain)?;
        // A user's shader may leave out any uniform, so names are held to the embedded one.
        if cfg!(debug_assertions)
            && let Ok(embedded) = units(&Sources::default(), shader, switches)
        {
            program.allow_only(embedded.iter().flat_map(Unit::uniform_names).collect());
        }
        Ok(Rc::new(program))
    }
}

fn units(sources: &Sources, Shader(vertex, fragment): &Shader, switches: &Switches) -> Result<[Unit; 2]> {
    let defines: Vec<&str> = switches.names();
    Ok([sources.unit(vertex, &[&defines[..], &["VERTEX"]].concat())?, sources.unit(fragment, &defines)?])
}
