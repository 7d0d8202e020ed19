//! Windows gives a context only to a window, so this makes one that is never shown. It is not
//! winit's, which allows one event loop a process, and the export thread needs a context too.

use std::num::{NonZeroIsize, NonZeroU32};
use std::{io, ptr};

use glutin::api::wgl::context::PossiblyCurrentContext;
use glutin::api::wgl::display::Display;
use glutin::api::wgl::surface::Surface;
use glutin::prelude::*;
use glutin::surface::{SurfaceAttributesBuilder, WindowSurface};
use raw_window_handle::{RawWindowHandle, Win32WindowHandle, WindowsDisplayHandle};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::System::LibraryLoader::GetModuleHandleW;
use windows_sys::Win32::UI::WindowsAndMessaging::{
    CS_OWNDC, CreateWindowExW, DefWindowProcW, DestroyWindow, RegisterClassW, WNDCLASSW, WS_CLIPCHILDREN,
    WS_CLIPSIBLINGS, WS_POPUP,
};
use windows_sys::w;

use crate::error::Result;
use crate::gl::context::{Gl, create_context, desktop_configs, no_gl};

/// Its fields are in the order in which they must be dropped.
pub struct Headless {
    gl: Gl,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    _window: HiddenWindow,
}

impl Headless {
    /// A context that is current on this thread.
    pub fn new() -> Result<Self> {
        let window = HiddenWindow::new().map_err(no_gl)?;
        let handle = RawWindowHandle::Win32(window.0);
        let display = unsafe { Display::new(WindowsDisplayHandle::new().into(), Some(handle)) }.map_err(no_gl)?;
        let template = desktop_configs().compatible_with_native_window(handle).build();
        let configs = unsafe { display.find_configs(template) }.map_err(no_gl)?;
        // Windows lists its own OpenGL 1.1 formats beside the driver's.
        let config = configs.min_by_key(|config| !config.hardware_accelerated());
        let config = config.ok_or_else(|| no_gl("the driver offers no pixel format"))?;
        let context = create_context(&display, &config, Some(handle))?;
        let attributes =
            SurfaceAttributesBuilder::<WindowSurface>::new().build(handle, NonZeroU32::MIN, NonZeroU32::MIN);
        let surface = unsafe { display.create_window_surface(&config, &attributes) }.map_err(no_gl)?;
        let context = context.make_current(&surface).map_err(no_gl)?;
        Ok(Self { gl: Gl::load(&display)?, context, surface, _window: window })
    }

    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    pub fn make_current(&self) -> Result<()> {
        self.context.make_current(&self.surface).map_err(no_gl)
    }
}

struct HiddenWindow(Win32WindowHandle);

impl HiddenWindow {
    fn new() -> io::Result<Self> {
        let (name, module) = (w!("mirrorpool-hidden"), unsafe { GetModuleHandleW(ptr::null()) });
        let class = WNDCLASSW {
            style: CS_OWNDC,
            lpfnWndProc: Some(DefWindowProcW),
            hInstance: module,
            lpszClassName: name,
            ..WNDCLASSW::default()
        };
        let (style, none) = (WS_POPUP | WS_CLIPCHILDREN | WS_CLIPSIBLINGS, ptr::null_mut());
        let window = unsafe {
            // This fails harmlessly when an earlier window has registered the class.
            RegisterClassW(&class);
            CreateWindowExW(0, name, name, style, 0, 0, 1, 1, none, none, module, ptr::null())
        };
        let mut handle =
            Win32WindowHandle::new(NonZeroIsize::new(window as isize).ok_or_else(io::Error::last_os_error)?);
        handle.hinstance = NonZeroIsize::new(module as isize);
        Ok(Self(handle))
    }
}

impl Drop for HiddenWindow {
    fn drop(&mut self) {
        unsafe { DestroyWindow(self.0.hwnd.get() as HWND) };
    }
}
