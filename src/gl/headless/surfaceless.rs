//! EGL makes a context current with no surface at all.

use glutin::api::egl::context::PossiblyCurrentContext;
use glutin::api::egl::device::Device;
use glutin::api::egl::display::Display;
use glutin::config::ConfigSurfaceTypes;
use glutin::display::GlDisplay;

use crate::error::{Error, Result};
use crate::gl::context::{Gl, create_context, desktop_configs, no_gl};

pub struct Headless {
    gl: Gl,
    context: PossiblyCurrentContext,
}

impl Headless {
    /// A context that is current on this thread, from the first device that offers OpenGL 3.3.
    pub fn new() -> Result<Self> {
        let mut failure: Error = no_gl("no graphics device was found");
        for device in Device::query_devices().map_err(no_gl)? {
            match Self::on(&device) {
                Ok(headless) => return Ok(headless),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn on(device: &Device) -> Result<Self> {
        let display: Display = unsafe { Display::with_device(device, None) }.map_err(no_gl)?;
        let template = desktop_configs().with_surface_type(ConfigSurfaceTypes::empty()).build();
        let config = unsafe { display.find_configs(template) }.map_err(no_gl)?.next();
        let config = config.ok_or_else(|| no_gl("the driver offers no pixel format"))?;
        let context = create_context(&display, &config, None)?.make_current_surfaceless().map_err(no_gl)?;
        Ok(Self { gl: Gl::load(&display)?, context })
    }

    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    pub fn make_current(&self) -> Result<()> {
        self.context.make_current_surfaceless().map_err(no_gl)
    }
}
