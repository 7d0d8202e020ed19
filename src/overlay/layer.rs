//! Puts a caption and a divider on pictures that go into files.

use egui::{ClippedPrimitive, Context, FullOutput, Pos2, RawInput, Rect, Ui, Vec2, vec2};
use image::{RgbaImage, imageops};

use super::caption::Caption;
use super::divider::Divider;
use super::slide;
use crate::error::{Error, Result};
use crate::gl::{Format, Gl, Layout, Target};
use crate::render::read_picture;

/// Pixels a point. Words cannot be read long before this, and fonts cannot be drawn at no size.
pub(super) const MIN_SCALE: f32 = 0.1;
const LABEL_SIZE: f32 = 20.0;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Overlay {
    pub caption: Option<Caption>,
    pub divider: Option<Divider>,
}

/// An overlay, drawn once for any number of pictures of one size.
pub struct Layer {
    pub size: [u32; 2],
    /// The size to draw the scene at: less than the whole, if a caption needs room.
    pub picture_size: [u32; 2],
    /// Where the scene's top left corner goes.
    corner: [u32; 2],
    /// The scene's column at which its right side begins.
    divider: u32,
    /// Transparent where the scene shows.
    pixels: Option<RgbaImage>,
}

impl Overlay {
    pub fn draw(&self, gl: &Gl, size: [u32; 2]) -> Result<Layer> {
        let share: f32 = if self.caption.is_some() { slide::PICTURE_SHARE } else { 1.0 };
        let picture_size: [u32; 2] = size.map(|side| (side as f32 * share).round() as u32);
        let has_state: bool = self.caption.as_ref().is_some_and(|caption| !caption.state.is_empty());
        let left: u32 = if has_state { 0 } else { (size[0] - picture_size[0]) / 2 };
        let corner: [u32; 2] = [left, size[1] - picture_size[1]];
        let divider: u32 =
            (self.divider.as_ref().map_or(1.0, |divider| divider.at) * picture_size[0] as f32).round() as u32;

        let scale: f32 = (points(size, 1.0) / slide::SIZE).min_elem().max(MIN_SCALE);
        let picture: Rect = Rect::from_min_size(points(corner, scale).to_pos2(), points(picture_size, scale));
        let paint = |ui: &mut Ui| {
            if let Some(divider) = &self.divider {
                divider.paint(&ui.painter_at(picture), picture, LABEL_SIZE);
            }
            if let Some(caption) = &self.caption {
                slide::paint(ui.painter(), Rect::from_min_size(Pos2::ZERO, points(size, scale)), picture, caption);
            }
        };
        let pixels: Option<RgbaImage> =
            (*self != Self::default()).then(|| rasterise(gl, size, scale, paint)).transpose()?;
        Ok(Layer { size, picture_size, corner, divider, pixels })
    }
}

impl Layer {
    /// The finished picture, from the scene's: one, or the two sides of a split view.
    pub fn over(&self, mut picture: RgbaImage, right: Option<RgbaImage>) -> RgbaImage {
        if let Some(right) = right {
            let part: RgbaImage = imageops::crop_imm(&right, self.divider, 0, u32::MAX, u32::MAX).to_image();
            imageops::replace(&mut picture, &part, self.divider.into(), 0);
        }
        let Some(pixels) = &self.pixels else { return picture };
        let mut whole: RgbaImage = RgbaImage::new(self.size[0], self.size[1]);
        imageops::replace(&mut whole, &picture, self.corner[0].into(), self.corner[1].into());
        blend_over(&mut whole, pixels);
        whole
    }
}

pub(super) fn blend_over(whole: &mut RgbaImage, pixels: &RgbaImage) {
    for (under, over) in whole.pixels_mut().zip(pixels.pixels()).filter(|(_, over)| over[3] > 0) {
        let is_opaque: bool = under[3] == 255;
        image::Pixel::blend(under, over);
        // `blend` rounds down, which would leave an opaque picture faintly transparent.
        under[3] = if is_opaque { 255 } else { under[3] };
    }
}

fn points([x, y]: [u32; 2], scale: f32) -> Vec2 {
    vec2(x as f32, y as f32) / scale
}

/// What `paint` draws with egui, at `scale` pixels a point, on a transparent ground.
pub(super) fn rasterise(gl: &Gl, size: [u32; 2], scale: f32, paint: impl FnMut(&mut Ui)) -> Result<RgbaImage> {
    let target: Target = Target::new(gl, Layout::flat(Format::Rgba8, size))?;
    let mut painter: egui_glow::Painter = egui_glow::Painter::new(gl.shared(), "", None, false).map_err(Error::new)?;
    let mut input: RawInput = RawInput {
        screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points(size, scale))),
        max_texture_side: Some(painter.max_texture_side()),
        ..RawInput::default()
    };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(scale);
    let egui: Context = Context::default();
    let mut output: FullOutput = egui.run_ui(input, paint);
    let primitives: Vec<ClippedPrimitive> = egui.tessellate(output.shapes, scale);
    target.bind();
    painter.clear(size, [0.0; 4]);
    painter.paint_and_update_textures(size, scale, &primitives, &mut output.textures_delta);
    painter.destroy();
    Ok(read_picture(&target, true))
}
