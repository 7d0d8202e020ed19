//! On macOS, a context straight from CGL, which any thread may use. glutin's goes through AppKit, and
//! waits for the main thread: for ever, unless that runs an event loop.

use std::ptr;

use cgl::{CGLContextObj, CGLError, CGLPixelFormatAttribute, CGLPixelFormatObj};
use glutin::api::cgl::display::Display;
use raw_window_handle::AppKitDisplayHandle;

use crate::error::Result;
use crate::gl::context::{Gl, no_gl};

/// `kCGLOGLPVersion_3_2_Core`, for which macOS gives the newest core profile that it has.
const CORE_PROFILE: CGLPixelFormatAttribute = 0x3200;

pub struct Headless {
    gl: Gl,
    context: Context,
}

impl Headless {
    /// A context that is current on this thread.
    pub fn new() -> Result<Self> {
        let wanted: [CGLPixelFormatAttribute; 4] =
            [cgl::kCGLPFAOpenGLProfile, CORE_PROFILE, cgl::kCGLPFAAllowOfflineRenderers, 0];
        let (mut format, mut screens, mut raw): (CGLPixelFormatObj, i32, CGLContextObj) =
            (ptr::null_mut(), 0, ptr::null_mut());
        check(unsafe { cgl::CGLChoosePixelFormat(wanted.as_ptr(), &mut format, &mut screens) })?;
        if format.is_null() {
            return Err(no_gl("the driver offers no pixel format"));
        }
        let outcome: CGLError = unsafe { cgl::CGLCreateContext(format, ptr::null_mut(), &mut raw) };
        unsafe { cgl::CGLReleasePixelFormat(format) };
        let context: Context = check(outcome).map(|()| Context(raw))?;
        check(unsafe { cgl::CGLSetCurrentContext(context.0) })?;
        // This only looks functions up.
        let display: Display = unsafe { Display::new(AppKitDisplayHandle::new().into()) }.map_err(no_gl)?;
        Ok(Self { gl: Gl::load(&display)?, context })
    }

    pub fn gl(&self) -> &Gl {
        &self.gl
    }

    pub fn make_current(&self) -> Result<()> {
        check(unsafe { cgl::CGLSetCurrentContext(self.context.0) })
    }
}

struct Context(CGLContextObj);

impl Drop for Context {
    fn drop(&mut self) {
        unsafe {
            if cgl::CGLGetCurrentContext() == self.0 {
                cgl::CGLSetCurrentContext(ptr::null_mut());
            }
            cgl::CGLDestroyContext(self.0);
        }
    }
}

fn check(outcome: CGLError) -> Result<()> {
    (outcome == 0).then_some(()).ok_or_else(|| no_gl(format!("CGL error {outcome}")))
}
