//! Mirrors, chrome, water and rain in one classic OpenGL 3.3 renderer.
//!
//! Take a [`Scene`] from a preset or a TOML file, change its keys, and draw it with a [`Renderer`],
//! which needs no display:
//!
//! ```
//! use mirrorpool::{Renderer, Scene};
//!
//! let mut scene = Scene::preset("mirror")?;
//! scene.set("objects.center.shape", "sphere")?;
//! scene.set("mirrors.floor.alpha", "0.2")?;
//!
//! let picture = Renderer::new()?.render(&scene, 1.5, 640, 360)?;
//! assert_eq!(picture.dimensions(), (640, 360));
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! picture.save("sphere.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod app;
mod assets;
mod cli;
mod error;
mod export;
mod files;
mod gl;
mod overlay;
mod render;
mod renderer;
mod scene;
mod signals;
mod terminal;

#[doc(hidden)]
pub use cli::main;
pub use error::{Error, Result};
#[doc(no_inline)]
pub use image::RgbaImage;
pub use renderer::Renderer;
pub use scene::Scene;
