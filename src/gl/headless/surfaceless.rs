//! EGL makes a context current with no surface at all.

use std::env;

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
    /// A context that is current on this thread, from the first device that offers OpenGL 3.3. `MIRRORPOOL_DEVICE`
    /// chooses one by its number or by a part of its name.
    pub fn new() -> Result<Self> {
        let wanted: String = env::var("MIRRORPOOL_DEVICE").unwrap_or_default().to_lowercase();
        // Mesa heeds this when it picks a device, but here the device is named to it.
        let needs_software: bool = env::var("LIBGL_ALWAYS_SOFTWARE")
            .is_ok_and(|value| !["", "0", "n", "no", "f", "false"].contains(&value.to_lowercase().as_str()));
        let (mut failure, mut others): (Error, Vec<String>) = (no_gl("no graphics device was found"), Vec::new());
        for (number, device) in Device::query_devices().map_err(no_gl)?.enumerate() {
            if needs_software && !device.extensions().contains("EGL_MESA_device_software") {
                continue;
            }
            match Self::on(&device) {
                Ok(headless) => {
                    let name: &str = &headless.gl.driver().renderer;
                    if wanted.parse().map_or_else(|_| name.to_lowercase().contains(&wanted), |it: usize| it == number) {
                        return Ok(headless);
                    }
                    others.push(format!("{number}: {name}"));
                }
                Err(error) => failure = error,
            }
        }
        if others.is_empty() {
            return Err(failure);
        }
        Err(Error::new(format!("MIRRORPOOL_DEVICE: no device is `{wanted}`; there are {}", others.join("; "))))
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
