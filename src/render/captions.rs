//! What is said of a step when the scene has switched its work off, or gets it wrong on purpose.

use super::step::StepRecord;
use crate::scene::{Reflection, Settings};

/// A step, a piece of GL's state that is off in it, and the caption that is true then.
const WHEN_OFF: [(&str, &str, &str); 4] = [
    (
        "mirror-stencil-on",
        "stencil test",
        "The stencil test would go on here, but it is switched off for this mirror. Drawing to the screen goes off.",
    ),
    (
        "mirror-mark",
        "stencil test",
        "With the stencil test off, the pane leaves no mark. Nothing will keep the reflection inside its outline.",
    ),
    (
        "mirror-clip",
        "clip plane",
        "The clip plane is switched off for this mirror, so the red parts stay: the images of whatever lies behind \
         the mirror will stick out of it.",
    ),
    (
        "mirror-reflect",
        "stencil test",
        "The objects are drawn again from a mirrored eye, which mirrors their lighting too. With the stencil test \
         off they land wherever they fall, outside the mirror as well.",
    ),
];

pub fn correct(record: &mut StepRecord, scene: &Settings) {
    let step: &str = record.first_name();
    let is_off = |name: &str| record.state.iter().any(|(known, value)| *known == name && value == "off");
    let of_mistake = scene.render.mistake.lesson().filter(|lesson| lesson.step == step).map(|lesson| lesson.text);
    let of_state = WHEN_OFF.iter().find(|(name, setting, _)| *name == step && is_off(setting)).map(|entry| entry.2);
    record.caption = of_mistake.or(of_state).or(of_settings(step, scene)).unwrap_or(record.caption);
}

fn of_settings(step: &str, scene: &Settings) -> Option<&'static str> {
    let water = scene.water.on();
    Some(match step {
        "water-shore" if water?.shore == 0.0 => {
            "Here the water would fade out where it is thin. With water.shore at 0 it keeps its hard edge."
        }
        "water-mirror" if water?.reflection == Reflection::Sky => {
            "One shader draws the surface, and this is its first ingredient alone: the reflection. No mirrored scene \
             is drawn for it. Each reflected ray just looks the sky up."
        }
        "resolve" if scene.render.samples == 1 => {
            "With one sample a pixel there is nothing to average, so edges stay stepped. From here on the frame is a \
             flat picture."
        }
        _ => return None,
    })
}
