//! The GL state in force, read back from the driver and put into words.

use glow::HasContext;

use super::context::Gl;

macro_rules! names {
    ($($name:ident),*) => { &[$((glow::$name, stringify!($name))),*] };
}

const NAMES: &[(u32, &str)] = names!(
    NEVER,
    LESS,
    EQUAL,
    LEQUAL,
    GREATER,
    NOTEQUAL,
    GEQUAL,
    ALWAYS,
    KEEP,
    REPLACE,
    INCR,
    DECR,
    ZERO,
    ONE,
    SRC_ALPHA,
    ONE_MINUS_SRC_ALPHA,
    SRC_COLOR,
    DST_COLOR,
    FUNC_ADD,
    MIN,
    CW,
    CCW,
    FRONT,
    BACK
);

impl Gl {
    pub fn describe_state(&self) -> Vec<(&'static str, String)> {
        let number = |parameter: u32| unsafe { self.get_parameter_i32(parameter) };
        let name = |parameter: u32| {
            let value = number(parameter) as u32;
            NAMES.iter().find(|(code, _)| *code == value).map_or(format!("{value:#x}"), |(_, name)| (*name).to_owned())
        };
        let names = |parameters: &[u32]| parameters.iter().map(|each| name(*each)).collect::<Vec<_>>().join(", ");
        let when = |switch: u32, text: String| if unsafe { self.is_enabled(switch) } { text } else { "off".into() };
        let on_or_off = |on: bool| if on { "on" } else { "off" }.to_owned();
        let colors = unsafe { self.get_parameter_bool_array::<4>(glow::COLOR_WRITEMASK) };
        let stencil_test = format!("{} {}", name(glow::STENCIL_FUNC), number(glow::STENCIL_REF));
        let stencil_operations = [glow::STENCIL_FAIL, glow::STENCIL_PASS_DEPTH_FAIL, glow::STENCIL_PASS_DEPTH_PASS];
        let blend = [glow::BLEND_EQUATION_RGB, glow::BLEND_SRC_RGB, glow::BLEND_DST_RGB];
        vec![
            ("stencil test", when(glow::STENCIL_TEST, stencil_test)),
            ("stencil operations", when(glow::STENCIL_TEST, names(&stencil_operations))),
            ("colour writes", on_or_off(colors.contains(&true))),
            ("depth test", when(glow::DEPTH_TEST, name(glow::DEPTH_FUNC))),
            ("depth writes", when(glow::DEPTH_TEST, on_or_off(number(glow::DEPTH_WRITEMASK) != 0))),
            ("blend", when(glow::BLEND, names(&blend))),
            ("clip plane", when(glow::CLIP_DISTANCE0, "on".into())),
            ("front faces", name(glow::FRONT_FACE)),
            ("culling", when(glow::CULL_FACE, name(glow::CULL_FACE_MODE))),
        ]
    }
}
