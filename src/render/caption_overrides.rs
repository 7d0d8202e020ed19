//! What is said of a step when the scene has switched its work off, or gets it wrong on purpose.

use super::step::StepRecord;
use crate::scene::{Reflection, Settings};

/// A step, a piece of GL's state that is not as usual in it, and the caption that is true then.
const UNUSUAL: [(&str, (&str, &str), &str); 5] = [
    (
        "mirror-stencil-on",
        ("stencil test", "off"),
        "The stencil test would go on here, but it is switched off for this mirror. Drawing to the screen goes off.",
    ),
    (
        "mirror-mark",
        ("stencil test", "off"),
        "With the stencil test off, the pane leaves no mark. Nothing will keep the reflection inside its outline.",
    ),
    (
        "mirror-clip",
        ("clip plane", "off"),
        "The clip plane is switched off for this mirror, so the red parts stay: the images of whatever lies behind \
         the mirror will stick out of it.",
    ),
    (
        "mirror-reflect",
        ("stencil test", "off"),
        "The objects are drawn again from a mirrored eye, which mirrors their lighting too. With the stencil test \
         off they land wherever they fall, outside the mirror as well.",
    ),
    (
        "mirror-stencil-on",
        ("depth test", "LEQUAL"),
        "The stencil test goes on, and drawing to the screen goes off. The depth test stays on, since an earlier \
         mirror may hide a part of this one.",
    ),
];

pub fn correct(record: &mut StepRecord, scene: &Settings) {
    let step: &str = record.first_name();
    let holds = |setting: &(&str, &str)| record.state.iter().any(|(name, value)| (*name, value.as_str()) == *setting);
    let of_mistake = scene.render.mistake.lesson().filter(|lesson| lesson.step == step).map(|lesson| lesson.text);
    let of_state = UNUSUAL.iter().find(|(name, setting, _)| *name == step && holds(setting)).map(|entry| entry.2);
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
