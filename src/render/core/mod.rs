//! What every pass draws with. Nothing here knows a technique, a scene or a view.

mod draw;
mod gpu;
mod gpu_cache;
mod pixel_tests;
mod readback;
mod shader_source;
mod shaders;
mod state;
mod switches;
mod textures;

pub use draw::{ALL_BUFFERS, DrawLog, rectangle_indices};
pub use gpu::Gpu;
pub use gpu_cache::{Recipe, Slot};
pub use pixel_tests::{Blend, Fate, PixelWatch, SetClipping, Test};
pub use readback::{read_face, read_picture};
pub use shader_source::copy_shaders;
#[cfg(test)]
pub use shader_source::embedded_files;
pub use shaders::Shader;
pub use state::{end_pass, reset, set_enabled};
pub(super) use switches::switches;
pub use switches::{Switch, Switches};
pub use textures::{Alpha, upload_picture};
