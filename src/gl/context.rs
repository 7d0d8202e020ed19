//! The GL functions of one context, and what its driver can do.

use std::ffi::{CStr, c_void};
use std::fmt::Display;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use glow::HasContext;
use glutin::config::{Api, ConfigTemplateBuilder};
use glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Robustness, Version};
use glutin::display::GlDisplay;
use raw_window_handle::RawWindowHandle;

use crate::error::{Error, Result};

const SOFTWARE_RENDERERS: [&str; 5] = ["llvmpipe", "softpipe", "swiftshader", "software", "basic render"];

#[derive(Clone)]
pub struct Gl {
    functions: Arc<glow::Context>,
    driver: Rc<Driver>,
    reset_status: Option<ResetStatus>,
}

/// `glGetGraphicsResetStatus`, which 3.3 has only as an extension.
type ResetStatus = unsafe extern "system" fn() -> u32;

#[derive(Debug, Clone)]
pub struct Driver {
    pub vendor: String,
    pub renderer: String,
    pub version: String,
    pub glsl: String,
    /// Draws on the CPU. Only `mirrorpool info` tells: every driver runs the same code.
    pub software: bool,
    pub max_texture_size: u32,
    pub max_cube_size: u32,
    pub max_samples: u32,
    /// How many textures a fragment shader may read. It is 16 on macOS, and mostly 32 elsewhere.
    pub texture_units: usize,
    /// The grid that vertices snap to, in pixels.
    pub subpixel: f32,
}

impl Gl {
    /// Loads the functions of the context that is current.
    pub(super) fn load(display: &impl GlDisplay) -> Result<Self> {
        let gl = unsafe { glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name)) };
        let text = |name: u32| unsafe { gl.get_parameter_string(name) };
        if (gl.version().major, gl.version().minor) < (3, 3) {
            return Err(no_gl(format!("{} offers only version {}", text(glow::RENDERER), text(glow::VERSION))));
        }
        let limit = |name: u32| unsafe { gl.get_parameter_i32(name) }.max(1) as u32;
        let renderer = text(glow::RENDERER);
        let driver = Driver {
            software: SOFTWARE_RENDERERS.iter().any(|name| renderer.to_lowercase().contains(name)),
            vendor: text(glow::VENDOR),
            renderer,
            version: text(glow::VERSION),
            glsl: text(glow::SHADING_LANGUAGE_VERSION),
            max_texture_size: limit(glow::MAX_TEXTURE_SIZE),
            max_cube_size: limit(glow::MAX_CUBE_MAP_TEXTURE_SIZE),
            max_samples: limit(glow::MAX_COLOR_TEXTURE_SAMPLES).min(limit(glow::MAX_DEPTH_TEXTURE_SAMPLES)),
            texture_units: limit(glow::MAX_TEXTURE_IMAGE_UNITS) as usize,
            subpixel: 0.5_f32.powi(limit(glow::SUBPIXEL_BITS) as i32),
        };
        let sources: [(&str, &CStr); 2] =
            [("GL_ARB_robustness", c"glGetGraphicsResetStatusARB"), ("GL_KHR_robustness", c"glGetGraphicsResetStatus")];
        let source = sources.into_iter().find(|(extension, _)| gl.supported_extensions().contains(*extension));
        let reset_status: Option<ResetStatus> = source.and_then(|(_, name)| unsafe {
            std::mem::transmute::<*const c_void, Option<ResetStatus>>(display.get_proc_address(name))
        });
        Ok(Self { functions: Arc::new(gl), driver: Rc::new(driver), reset_status })
    }

    pub fn driver(&self) -> &Driver {
        &self.driver
    }

    /// The same context, as a driver with fewer would describe it.
    #[cfg(test)]
    pub fn with_texture_units(&self, texture_units: usize) -> Self {
        Self { driver: Rc::new(Driver { texture_units, ..self.driver().clone() }), ..self.clone() }
    }

    /// The functions, in the form that egui takes.
    pub fn shared(&self) -> Arc<glow::Context> {
        self.functions.clone()
    }

    /// Waits until all that was asked for has been drawn.
    pub fn finish(&self) {
        unsafe { self.functions.finish() }
    }

    /// Fails if a call since the last check raised a GL error, or if the card was reset: all that is drawn after
    /// that is black.
    pub fn check(&self) -> Result<()> {
        let was_reset: bool = self.reset_status.is_some_and(|status| unsafe { status() } != glow::NO_ERROR);
        match if was_reset { glow::CONTEXT_LOST } else { unsafe { self.get_error() } } {
            glow::CONTEXT_LOST => Err(Error::new(
                "the graphics card was reset, as it is when a draw takes seconds; lower the size or render.samples",
            )),
            glow::NO_ERROR => Ok(()),
            glow::OUT_OF_MEMORY => Err(out_of_memory()),
            code => Err(Error::new(format!("OpenGL error {code:#06x} on {}", self.driver.renderer))),
        }
    }
}

impl Deref for Gl {
    type Target = glow::Context;

    fn deref(&self) -> &glow::Context {
        &self.functions
    }
}

/// Without the API, EGL lists only configs for OpenGL ES, which a driver for the desktop may lack.
pub(super) fn desktop_configs() -> ConfigTemplateBuilder {
    ConfigTemplateBuilder::new().with_api(Api::OPENGL)
}

/// A 3.3 core context. From a driver that is too old it takes what there is, so that [`Gl::load`] can name that.
pub(super) fn create_context<D: GlDisplay>(
    display: &D,
    config: &D::Config,
    window: Option<RawWindowHandle>,
) -> Result<D::NotCurrentContext> {
    let create = |version: Version, profile: GlProfile, robustness: Robustness| {
        let attributes = ContextAttributesBuilder::new().with_context_api(ContextApi::OpenGl(Some(version)));
        unsafe {
            display.create_context(config, &attributes.with_profile(profile).with_robustness(robustness).build(window))
        }
    };
    // Only a context that asked for it is told of a reset, and not every driver can tell.
    create(Version::new(3, 3), GlProfile::Core, Robustness::RobustLoseContextOnReset)
        .or_else(|_| create(Version::new(3, 3), GlProfile::Core, Robustness::NotRobust))
        .or_else(|cause| {
            create(Version::new(1, 1), GlProfile::Compatibility, Robustness::NotRobust).map_err(|_| no_gl(cause))
        })
}

pub(super) fn no_gl(cause: impl Display) -> Error {
    const REMEDY: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
        (true, _) => "Install the graphics card's own driver, or put Mesa's opengl32.dll beside the program",
        (_, true) => "Update macOS",
        _ => {
            "Update the graphics driver, or install Mesa (on Debian and Ubuntu: libegl1 libegl-mesa0 libgl1 \
             libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1"
        }
    };
    Error::new(format!("OpenGL 3.3 core is not available: {cause}. {REMEDY}"))
}

pub(super) fn out_of_memory() -> Error {
    Error::new("the graphics driver has no room for this; lower the size, render.samples or render.cube_size")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gl::Headless;

    #[test]
    fn a_reset_of_the_card_is_an_error() {
        extern "system" fn guilty() -> u32 {
            glow::GUILTY_CONTEXT_RESET
        }
        let context = Headless::new().unwrap();
        context.gl().check().unwrap();
        let reset = Gl { reset_status: Some(guilty), ..context.gl().clone() };
        assert!(reset.check().unwrap_err().to_string().contains("was reset"));
    }
}
