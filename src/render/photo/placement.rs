//! Where a photo lies in a picture.

use crate::assets::Assets;
use crate::scene::{Fit, Photo, Settings};

/// Each rectangle is its left, top, width and height, in whole pixels.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Placement {
    /// All of the photo, which may reach past the picture.
    pub photo: [f32; 4],
    /// The part of the picture that shows it.
    pub frame: [f32; 4],
}

impl Placement {
    pub fn of(scene: &Settings, assets: &Assets, picture_size: [u32; 2]) -> Option<Self> {
        Some(Self::new(scene.photo.on()?, assets.focus(scene), assets.backdrop(scene)?.size(), picture_size))
    }

    fn new(photo: &Photo, focus: [f32; 2], photo_size: [u32; 2], picture_size: [u32; 2]) -> Self {
        let [photo_size, picture_size] = [photo_size, picture_size].map(|size| size.map(|side| side as f32));
        let scales = |from: [f32; 2], to: [f32; 2]| [to[0] / from[0], to[1] / from[1]];
        let largest = |shape: [f32; 2], bounds: [f32; 2]| {
            let [across, down] = scales(shape, bounds);
            shape.map(|side| side * across.min(down))
        };
        let shown: [f32; 2] =
            photo.crop.shape().map_or(photo_size, |it| largest(it.map(|side| side as f32), photo_size));
        // A size that was rounded to the photo's shape must not leave a black line.
        let contained: [f32; 2] = largest(shown, picture_size);
        let fills: bool = (0..2).all(|axis| picture_size[axis] - contained[axis] < 1.0);
        let is_cover: bool = photo.fit == Fit::Cover && photo.crop.shape().is_none();
        let unzoomed: [f32; 2] = if fills || is_cover { picture_size } else { contained };
        let [across, down] = scales(photo_size, unzoomed);
        // A crop keeps its shape. Without one, a zoom spreads over the black bars.
        let spread: f32 = if photo.crop.shape().is_some() { 1.0 } else { photo.zoom };

        let (mut whole, mut frame): ([f32; 4], [f32; 4]) = Default::default();
        for axis in 0..2 {
            let frame_side: f32 = (unzoomed[axis] * spread).min(picture_size[axis]).round().max(1.0);
            let side: f32 = (photo_size[axis] * across.max(down) * photo.zoom).round().max(frame_side);
            let start: f32 = ((picture_size[axis] - frame_side) / 2.0).floor();
            let focused: f32 = (picture_size[axis] / 2.0 - focus[axis] * side).floor();
            (frame[axis], frame[axis + 2]) = (start, frame_side);
            (whole[axis], whole[axis + 2]) = (focused.clamp(start + frame_side - side, start), side);
        }
        Self { photo: whole, frame }
    }

    /// The focus at which the photo has moved by so many pixels, as far as it can.
    pub fn focus_after(&self, focus: [f32; 2], moved: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| {
            let side: f32 = self.photo[axis + 2];
            let margin: f32 = 0.5 * self.frame[axis + 2] / side;
            (focus[axis].clamp(margin, 1.0 - margin) - moved[axis] / side).clamp(margin, 1.0 - margin)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Crop;

    #[test]
    fn a_crop_is_as_large_as_fits_and_its_focus_stops_at_the_photos_edge() {
        let placed =
            |focus| Placement::new(&Photo { crop: Crop::Phone, ..Photo::default() }, focus, [400, 160], [200, 80]);
        assert_eq!(placed([0.25, 0.9]), Placement { photo: [50.0, 0.0, 200.0, 80.0], frame: [77.0, 0.0, 45.0, 80.0] });
        assert_eq!([placed([0.0; 2]).photo[0], placed([1.0; 2]).photo[0]], [77.0, -78.0]);
    }

    #[test]
    fn a_size_that_was_rounded_to_the_photos_shape_is_filled() {
        assert_eq!(
            Placement::new(&Photo::default(), [0.5; 2], [1920, 1080], [504, 283]).frame,
            [0.0, 0.0, 504.0, 283.0]
        );
    }
}
