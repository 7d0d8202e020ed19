//! The mask and the scribbles, as a see-through layer over the photo while the brush is in hand.

use egui::{Color32, ColorImage, Id, Painter, Pos2, Rect, TextureHandle, TextureOptions, pos2};
use image::GrayImage;

use crate::app::session::{Painting, Session};
use crate::assets::Hints;

pub const WATER: Color32 = Color32::from_rgb(255, 255, 255);
pub const LAND: Color32 = Color32::from_rgb(255, 190, 40);
/// Little in a landscape has this colour, and no water.
const TINT: Color32 = Color32::from_rgb(255, 40, 170);
const OPACITY: f32 = 0.36;

/// The assets' revision, the waterline and its edge.
type Key = (u64, f32, f32);

pub fn show(painter: &Painter, photo: Rect, session: &Session) {
    let (egui, id) = (painter.ctx(), Id::unique("mask overlay"));
    let (scene, assets) = (&session.document.scene, &session.document.assets);
    let Some(water) = scene.photo_water().filter(|_| session.is_painting() && !session.brush.hides_overlay) else {
        return egui.data_mut(|data| data.remove::<(Key, TextureHandle)>(id));
    };
    let key: Key = (session.document.revision, assets.waterline(scene), water.edge);
    let kept: Option<(Key, TextureHandle)> = egui.data(|data| data.get_temp(id));
    let made = || {
        let picture: ColorImage = match session.brush.painted() {
            Some(painting) => layer(&painting.mask, &painting.hints),
            None => Painting::new(scene, assets).map(|blank| layer(&blank.mask, &blank.hints))?,
        };
        Some((key, egui.load_texture("mask overlay", picture, TextureOptions::LINEAR)))
    };
    if let Some((key, texture)) = kept.filter(|(old, _)| *old == key).or_else(made) {
        painter.image(texture.id(), photo, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        egui.data_mut(|data| data.insert_temp(id, (key, texture)));
    }
}

fn layer(mask: &GrayImage, Hints(marks): &Hints) -> ColorImage {
    let tints: [Color32; 256] = std::array::from_fn(|wet| TINT.gamma_multiply(OPACITY * wet as f32 / 255.0));
    let color = |(wet, mark): (&u8, &u8)| match *mark {
        Hints::WATER => WATER,
        Hints::LAND => LAND,
        _ => tints[usize::from(*wet)],
    };
    let pixels: Vec<Color32> = mask.as_raw().iter().zip(marks.as_raw()).map(color).collect();
    ColorImage::new([mask.width() as usize, mask.height() as usize], pixels)
}
