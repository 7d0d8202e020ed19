//! The classic mistakes that a scene can make on purpose, and what each one teaches.

use super::{Reflection, Settings, Shading};
use crate::scene::declare::choice;

choice!(Mistake {
    None = "none", Winding = "winding", PaneDepth = "pane-depth", StencilUncleared = "stencil-uncleared",
    LightUnmirrored = "light-unmirrored", CubeFaces = "cube-faces", CubeFov = "cube-fov",
    WaterUnclipped = "water-unclipped",
});

pub struct Lesson {
    /// Completes "What if I forget…".
    pub forgotten: &'static str,
    /// The step in which it is made.
    pub step: &'static str,
    /// The symptom, the cause, and the call that mends it.
    pub text: &'static str,
}

impl Mistake {
    pub fn lesson(self) -> Option<Lesson> {
        let (forgotten, step, text) = match self {
            Self::None => return None,
            Self::Winding => (
                "to flip the winding",
                "mirror-reflect",
                "Reflected objects look inside out, and chrome all but vanishes. Mirroring turns every triangle over, \
                 so culling drops the near sides. To mend it, call glFrontFace(GL_CW) before drawing the mirrored world.",
            ),
            Self::PaneDepth => (
                "to keep the mark out of the depth buffer",
                "mirror-mark",
                "The mirror is empty. The invisible pane wrote its depth, and the mirrored world lies behind it, so \
                 it fails the depth test. To mend it, call glDisable(GL_DEPTH_TEST) before marking the pane.",
            ),
            Self::StencilUncleared => (
                "to clear the stencil",
                "clear",
                "The reflection smears beyond the mirror as the camera moves. The marks of earlier frames are still \
                 in the stencil buffer. To mend it, add GL_STENCIL_BUFFER_BIT to each frame's glClear.",
            ),
            Self::LightUnmirrored => (
                "to mirror the light",
                "mirror-reflect",
                "Reflected objects are bright where the real ones are dark. The world was mirrored, but the light \
                 stayed put. To mend it, mirror that too: glUniform4fv(light, 1, reflection * position).",
            ),
            Self::CubeFaces => (
                "that cube faces have -Y up",
                "cube-map",
                "The chrome shows a patchwork of upside-down pictures. A cube map's faces have their first row at the \
                 top, unlike other textures. To mend it, aim the four sides with lookAt(eye, eye + axis, (0, -1, 0)).",
            ),
            Self::CubeFov => (
                "that cube faces are 90° wide",
                "cube-map",
                "The chrome has seams, at which things vanish. The faces were drawn 50 degrees wide, as a camera \
                 might be, so they do not meet. To mend it, use perspective(radians(90), 1, near, far).",
            ),
            Self::WaterUnclipped => (
                "to clip the water's reflection",
                "water-reflection",
                "The water reflects its own bed. What lies under water is mirrored upwards, and hides the true \
                 reflection. To mend it, call glEnable(GL_CLIP_DISTANCE0), with the water's plane as the clip plane.",
            ),
        };
        Some(Lesson { forgotten, step, text })
    }

    /// What this scene would need for the mistake to be made, if it lacks that.
    pub fn lacks(self, scene: &Settings) -> Option<&'static str> {
        let (is_there, needed) = match self {
            Self::None => return None,
            Self::CubeFaces | Self::CubeFov => {
                (scene.objects.on().any(|(_, object)| object.shading == Shading::CubeMap), "cube-mapped chrome")
            }
            Self::WaterUnclipped => {
                (scene.water.on().is_some_and(|water| water.reflection == Reflection::Planar), "planar water")
            }
            _ => (scene.mirrors.on().next().is_some(), "a mirror"),
        };
        (!is_there).then_some(needed)
    }
}
