//! A window with a context that draws into it.

use std::num::NonZeroU32;
use std::panic::{self, AssertUnwindSafe};

use glow::HasContext;
use glutin::config::{ColorBufferType, Config};
use glutin::context::PossiblyCurrentContext;
use glutin::display::GetGlDisplay;
use glutin::prelude::*;
use glutin::surface::{self, Surface, SwapInterval};
use glutin_winit::{DisplayBuilder, GlWindow};
use raw_window_handle::HasWindowHandle;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Window, WindowAttributes};

use super::context::{Gl, create_context, desktop_configs, no_gl};
use crate::error::{Error, Result};

const USUAL_COLORS: ColorBufferType = ColorBufferType::Rgb { r_size: 8, g_size: 8, b_size: 8 };

/// Must be dropped before its window.
pub struct WindowSurface {
    gl: Gl,
    surface: Surface<surface::WindowSurface>,
    context: PossiblyCurrentContext,
}

pub fn open_window(event_loop: &ActiveEventLoop, attributes: WindowAttributes) -> Result<(Window, WindowSurface)> {
    // Frames are drawn off screen and copied in, so the window needs colour and nothing else.
    let template = desktop_configs().with_alpha_size(0).with_depth_size(0).with_stencil_size(0);
    let builder = DisplayBuilder::new().with_window_attributes(Some(attributes));
    // glutin-winit gives the picker no way to say that the list is empty, but to unwind.
    let pick = |configs: Box<dyn Iterator<Item = Config> + '_>| {
        configs.min_by_key(drawbacks).unwrap_or_else(|| panic::resume_unwind(Box::new(())))
    };
    let built = panic::catch_unwind(AssertUnwindSafe(|| builder.build(event_loop, template, pick)));
    let (window, config) = built.map_err(|_| no_gl("the driver offers no pixel format"))?.map_err(no_gl)?;
    let window = window.ok_or_else(|| Error::new("the window could not be opened"))?;
    let display = config.display();
    let handle = window.window_handle().map_err(no_gl)?.as_raw();
    let context = create_context(&display, &config, Some(handle))?;
    let attributes = window.build_surface_attributes(Default::default()).map_err(no_gl)?;
    let surface = unsafe { display.create_window_surface(&config, &attributes) }.map_err(no_gl)?;
    let context = context.make_current(&surface).map_err(no_gl)?;
    // Not every display can wait for its refresh, and the window caps its own rate anyway.
    let _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
    Ok((window, WindowSurface { gl: Gl::load(&display)?, surface, context }))
}

/// The worst first. Windows lists its own OpenGL 1.1 formats beside the driver's, and drivers list their
/// deepest colours first, which some compositors show wrongly.
fn drawbacks(config: &Config) -> (bool, bool, u8, u8, u8) {
    let is_unusual: bool = config.color_buffer_type() != Some(USUAL_COLORS);
    (!config.hardware_accelerated(), is_unusual, config.num_samples(), config.alpha_size(), config.depth_size())
}

impl WindowSurface {
    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    pub fn resize(&self, size: [u32; 2]) {
        if let [Some(width), Some(height)] = size.map(NonZeroU32::new) {
            self.surface.resize(&self.context, width, height);
        }
    }

    /// Sends what is drawn next to the window.
    pub fn bind(&self) {
        unsafe { self.gl.bind_framebuffer(glow::FRAMEBUFFER, None) }
    }

    pub fn swap(&self) -> Result<()> {
        self.surface.swap_buffers(&self.context).map_err(|cause| Error::new(format!("cannot show the frame: {cause}")))
    }
}
