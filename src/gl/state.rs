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

/// What a step can leave for the next, so that the inspector may work in between.
pub struct SavedState {
    capabilities: [bool; CAPABILITIES.len()],
    numbers: [u32; NUMBERS.len()],
    color_mask: [bool; 4],
    viewport: [i32; 4],
    pub scissor: [i32; 4],
    pub framebuffer: Option<glow::Framebuffer>,
}

const CAPABILITIES: [u32; 10] = [
    glow::BLEND,
    glow::CLIP_DISTANCE0,
    glow::CULL_FACE,
    glow::DEPTH_TEST,
    glow::FRAMEBUFFER_SRGB,
    glow::POLYGON_OFFSET_FILL,
    glow::SAMPLE_ALPHA_TO_COVERAGE,
    glow::SAMPLE_ALPHA_TO_ONE,
    glow::SCISSOR_TEST,
    glow::STENCIL_TEST,
];
const NUMBERS: [u32; 11] = [
    glow::DEPTH_WRITEMASK,
    glow::DEPTH_FUNC,
    glow::FRONT_FACE,
    glow::BLEND_EQUATION_RGB,
    glow::BLEND_SRC_RGB,
    glow::BLEND_DST_RGB,
    glow::STENCIL_FUNC,
    glow::STENCIL_REF,
    glow::STENCIL_FAIL,
    glow::STENCIL_PASS_DEPTH_FAIL,
    glow::STENCIL_PASS_DEPTH_PASS,
];

impl SavedState {
    pub fn of(gl: &Gl) -> Self {
        let (mut viewport, mut scissor) = ([0; 4], [0; 4]);
        unsafe {
            gl.get_parameter_i32_slice(glow::VIEWPORT, &mut viewport);
            gl.get_parameter_i32_slice(glow::SCISSOR_BOX, &mut scissor);
            Self {
                capabilities: CAPABILITIES.map(|capability| gl.is_enabled(capability)),
                numbers: NUMBERS.map(|parameter| gl.get_parameter_i32(parameter) as u32),
                color_mask: gl.get_parameter_bool_array(glow::COLOR_WRITEMASK),
                viewport,
                scissor,
                framebuffer: gl.get_parameter_framebuffer(glow::DRAW_FRAMEBUFFER_BINDING),
            }
        }
    }

    pub fn is_enabled(&self, capability: u32) -> bool {
        CAPABILITIES.iter().zip(self.capabilities).any(|(known, is_on)| *known == capability && is_on)
    }

    pub fn writes_color(&self) -> bool {
        self.color_mask.contains(&true)
    }

    pub fn restore(&self, gl: &Gl) {
        let [writes, depth, front, equation, source, target, stencil, mark, fail, depth_fail, pass] = self.numbers;
        let [red, green, blue, alpha] = self.color_mask;
        unsafe {
            for (capability, is_on) in CAPABILITIES.into_iter().zip(self.capabilities) {
                if is_on { gl.enable(capability) } else { gl.disable(capability) }
            }
            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, self.framebuffer);
            gl.viewport(self.viewport[0], self.viewport[1], self.viewport[2], self.viewport[3]);
            gl.scissor(self.scissor[0], self.scissor[1], self.scissor[2], self.scissor[3]);
            gl.color_mask(red, green, blue, alpha);
            gl.depth_mask(writes != 0);
            gl.depth_func(depth);
            gl.front_face(front);
            gl.blend_equation(equation);
            gl.blend_func(source, target);
            gl.stencil_func(stencil, mark as i32, 0xff);
            gl.stencil_op(fail, depth_fail, pass);
        }
    }
}
