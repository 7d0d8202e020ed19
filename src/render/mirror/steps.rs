//! The names and captions of the seven steps.

use crate::render::buffers::Buffer;
use crate::render::step::Step;

pub const STENCIL_ON: Step = Step {
    name: "mirror-stencil-on",
    technique: "Mirror",
    shows: Buffer::Outside,
    caption: "The stencil test goes on, and drawing to the screen and the depth test go off. The next draw will \
              change only the stencil buffer.",
};
pub const MARK: Step = Step {
    name: "mirror-mark",
    technique: "Mirror",
    shows: Buffer::Stencil,
    caption: "The mirror is drawn, unseen. Each pixel that it covers gets a mark in the stencil buffer: the window \
              that the reflection will be seen through.",
};
pub const CLIP: Step = Step {
    name: "mirror-clip",
    technique: "Mirror",
    shows: Buffer::ClipPlane,
    caption: "The mirror's plane becomes a clip plane, shown here as a grid. It will cut the red parts off the \
              mirrored objects: the images of whatever lies behind the mirror, which would stick out of it.",
};
pub const REFLECT: Step = Step {
    name: "mirror-reflect",
    technique: "Mirror",
    shows: Buffer::Color,
    caption: "The world is drawn again from a mirrored eye, which mirrors its lighting too, but only where the \
              stencil holds the mark. Mirroring turns triangles over, so their front is now the clockwise side.",
};
pub const STENCIL_OFF: Step = Step {
    name: "mirror-stencil-off",
    technique: "Mirror",
    shows: Buffer::Outside,
    caption: "The stencil test and the clip plane go off, and the real eye and winding come back. Nothing is \
              drawn. What the picture holds so far is a mirrored copy of the world, seen through the pane.",
};
pub const PANE: Step = Step {
    name: "mirror-pane",
    technique: "Mirror",
    shows: Buffer::Color,
    caption: "Blending goes on, and the mirror is drawn again, now visibly: its alpha mixes it with the reflection. \
              Even when invisible, it writes its own depth over that of the mirrored copies.",
};
pub const OBJECTS: Step = Step {
    name: "objects",
    technique: "Mirror",
    shows: Buffer::Color,
    caption: "Blending goes off, and the real objects are drawn, the nearest first. The depth that the pane left \
              hides whatever lies behind it.",
};
pub const TRANSLUCENT_OBJECTS: Step = Step {
    name: "translucent",
    technique: "Mirror, step 7 of 7, continued",
    shows: Buffer::Color,
    caption: "The real objects whose alpha is below 1 need blending after all, and wait for what lies behind them. \
              Each has its depth drawn before its colour, so that only its nearest surface shows.",
};
