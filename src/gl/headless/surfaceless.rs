//! EGL and CGL make a context current with no surface at all.

use glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
use glutin::display::GlDisplay;

use crate::error::Result;
use crate::gl::context::{Gl, core_3_3, no_gl};

pub struct Headless {
    gl: Gl,
    context: platform::Context,
}

impl Headless {
    /// A context that is current on this thread, from the first device that offers OpenGL 3.3.
    pub fn new() -> Result<Self> {
        let mut failure = no_gl("no graphics device was found");
        for display in platform::displays().map_err(no_gl)? {
            match display.map_err(no_gl).and_then(|display| Self::on(&display)) {
                Ok(headless) => return Ok(headless),
                Err(error) => failure = error,
            }
        }
        Err(failure)
    }

    fn on(display: &platform::Display) -> Result<Self> {
        let template = ConfigTemplateBuilder::new().with_surface_type(ConfigSurfaceTypes::empty()).build();
        let config = unsafe { display.find_configs(template) }.map_err(no_gl)?.next();
        let config = config.ok_or_else(|| no_gl("the driver offers no pixel format"))?;
        let context = unsafe { display.create_context(&config, &core_3_3(None)) }.map_err(no_gl)?;
        let context = context.make_current_surfaceless().map_err(no_gl)?;
        Ok(Self { gl: Gl::load(display)?, context })
    }

    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    pub fn make_current(&self) -> Result<()> {
        self.context.make_current_surfaceless().map_err(no_gl)
    }
}

#[cfg(not(target_os = "macos"))]
mod platform {
    pub use glutin::api::egl::context::PossiblyCurrentContext as Context;
    use glutin::api::egl::device::Device;
    pub use glutin::api::egl::display::Display;
    use glutin::error::Result;

    pub fn displays() -> Result<impl Iterator<Item = Result<Display>>> {
        Ok(Device::query_devices()?.map(|device| unsafe { Display::with_device(&device, None) }))
    }
}

#[cfg(target_os = "macos")]
mod platform {
    pub use glutin::api::cgl::context::PossiblyCurrentContext as Context;
    pub use glutin::api::cgl::display::Display;
    use glutin::error::Result;
    use raw_window_handle::AppKitDisplayHandle;

    pub fn displays() -> Result<[Result<Display>; 1]> {
        Ok([unsafe { Display::new(AppKitDisplayHandle::new().into()) }])
    }
}
