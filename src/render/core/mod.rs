//! What every pass is built from. Nothing here knows a technique.

mod draw;
mod flat_uniforms;
mod gpu_cache;
mod lod_grid;
mod painter;
mod readback;
mod shader_source;
mod shaders;
mod srgb;
mod state;
mod step;
mod switches;
mod targets;
mod textures;

pub use draw::{ALL_BUFFERS, rectangle_indices};
pub use flat_uniforms::TINY_TRIANGLES;
#[cfg(test)]
pub use flat_uniforms::rewrite;
pub use gpu_cache::{Recipe, Slot};
pub use lod_grid::{LodGrid, Patch};
pub use painter::{DrawView, Painter, Resources};
pub use readback::read_picture;
pub use shader_source::copy_shaders;
#[cfg(test)]
pub use shader_source::embedded_files;
pub use shaders::Shader;
pub use state::{reset, set_enabled};
pub use step::{Drawn, Inspector, Step, StepRecord, Stop};
pub(super) use switches::switches;
pub use switches::{FIELD, Switch, Switches};
pub use targets::{PICTURE, RESOLVED, SCENE};
pub use textures::{Alpha, upload_picture};
