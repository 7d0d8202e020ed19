//! A cube map laid out as a cross, the right way up, with its faces named.

use image::{Rgba, RgbaImage, imageops};

use crate::render::chrome::cube_map::CUBE_MAP;
use crate::render::chrome::parallax::{NEAR_MAP, PANE_MAP};
use crate::render::core::{Painter, Slot};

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

/// The cube map of one object, with whatever parallax layers it has on top.
pub fn cube(painter: &Painter, owner: usize) -> Option<RgbaImage> {
    let layer = |slot: Slot| painter.cache.current(slot);
    let side = layer(CUBE_MAP.numbered(owner))?.layout.size[0];
    let mut cross = RgbaImage::from_pixel(4 * side, 3 * side, Rgba([0, 0, 0, 255]));
    let mut picture = RgbaImage::new(side, side);
    for (face, (name, column, row)) in (0..).zip(FACES) {
        let (left, top) = (column * side, row * side);
        for layer in
            [CUBE_MAP.numbered(owner), PANE_MAP.numbered(owner), NEAR_MAP.numbered(owner)].into_iter().filter_map(layer)
        {
            layer.color().read_into(face, &mut picture);
            imageops::overlay(&mut cross, &picture, left.into(), top.into());
        }
        let dot = side / 48;
        for (x, y) in (0..7 * dot).flat_map(|y| (0..13 * dot).map(move |x| (x, y))) {
            let (across, down) = ((x / dot) as usize, (y / dot) as usize);
            let is_ink =
                across % 6 > 0 && down % 6 > 0 && name[across / 6].as_bytes()[5 * (down - 1) + across % 6 - 1] == b'#';
            cross[(left + x, top + y)] = Rgba(if is_ink { [255; 4] } else { [0, 0, 0, 255] });
        }
    }
    Some(cross)
}
