//! A cube map laid out as a cross, the right way up, with its faces named.

use image::{Rgba, RgbaImage, imageops};

use crate::gl::Target;
use crate::render::chrome::probes;
use crate::render::context::FrameContext;
use crate::render::core::read_face;

/// In OpenGL's order of faces: its name, and its column and row in the cross.
const FACES: [([&str; 2], u32, u32); 6] = [
    ([PLUS, X], 2, 1),
    ([MINUS, X], 0, 1),
    ([PLUS, Y], 1, 0),
    ([MINUS, Y], 1, 2),
    ([PLUS, Z], 1, 1),
    ([MINUS, Z], 3, 1),
];
/// Letters of five rows of five dots.
const PLUS: &str = "  #    #  #####  #    #  ";
const MINUS: &str = "          #####          ";
const X: &str = "#   # # #   #   # # #   #";
const Y: &str = "#   # # #   #    #    #  ";
const Z: &str = "#####   #   #   #   #####";

/// The first finished cube map, or else the first draft, with whatever parallax layers it has on top. `drawn` holds
/// all layers of all maps.
pub fn picture(frame: &FrameContext, drawn: &[&Target]) -> Option<RgbaImage> {
    let layers_of = |probe: probes::Probe| if probe.owner.object.parallax { 3 } else { 1 };
    let drafts: usize = probes::drafts(frame).map(layers_of).sum();
    let (first, probe) = match drawn.len() > drafts {
        true => (drafts, probes::finished(frame).next()?),
        false => (0, probes::drafts(frame).next()?),
    };
    let layers: Vec<&Target> = drawn.iter().copied().skip(first).take(layers_of(probe)).collect();
    (!layers.is_empty()).then(|| cross(&layers))
}

/// Cube maps, each over the last. One that is smaller than another is empty.
pub fn cross(layers: &[&Target]) -> RgbaImage {
    let side: u32 = layers.iter().map(|layer| layer.layout.size[0]).fold(48, u32::max);
    let mut cross = RgbaImage::from_pixel(4 * side, 3 * side, Rgba([0, 0, 0, 255]));
    for (face, (name, column, row)) in (0..).zip(FACES) {
        let (left, top) = (column * side, row * side);
        for layer in layers {
            imageops::overlay(&mut cross, &read_face(layer, face), left.into(), top.into());
        }
        let dot = side / 48;
        for (x, y) in (0..7 * dot).flat_map(|y| (0..13 * dot).map(move |x| (x, y))) {
            let (across, down) = ((x / dot) as usize, (y / dot) as usize);
            let is_ink =
                across % 6 > 0 && down % 6 > 0 && name[across / 6].as_bytes()[5 * (down - 1) + across % 6 - 1] == b'#';
            cross[(left + x, top + y)] = Rgba(if is_ink { [255; 4] } else { [0, 0, 0, 255] });
        }
    }
    cross
}
