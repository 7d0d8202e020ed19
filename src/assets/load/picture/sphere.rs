//! Partial panoramas, which phones tag with their place on the sphere (Google's Photo Sphere XMP).

use image::{ImageDecoder, Rgba, RgbaImage};
use nalgebra_glm::{Vec4, smoothstep};

use super::shrink::resize;

const NAMESPACE: &str = "http://ns.google.com/photos/1.0/panorama/";
/// A narrow picture of fine detail must not become a huge sphere.
const WIDEST_SPHERE: u32 = 8192;
/// The share of the sphere's height over which the picture's edge fades to one colour.
const FADE: f32 = 0.03;

/// A picture's place, in shares of the whole panorama's width and height.
pub struct Crop {
    corner: [f64; 2],
    size: [f64; 2],
}

impl Crop {
    /// Tags that no longer fit the picture's shape were left behind by an editor, and are ignored.
    pub fn stated(decoder: &mut dyn ImageDecoder) -> Option<Self> {
        let packet: String = String::from_utf8_lossy(&decoder.xmp_metadata().ok()??).into_owned();
        let tags = roxmltree::Document::parse(packet.trim_end_matches('\0')).ok()?;
        // XMP allows a value as an attribute or as an element.
        let text = |name: &str| {
            let name: (&str, &str) = (NAMESPACE, name);
            tags.descendants().find_map(|node| node.attribute(name).or(node.text().filter(|_| node.has_tag_name(name))))
        };
        let number = |name: &str| text(name)?.trim().parse::<i32>().ok().map(f64::from);
        let [width, height] = [number("CroppedAreaImageWidthPixels")?, number("CroppedAreaImageHeightPixels")?];
        let full_width: f64 = number("FullPanoWidthPixels")?;
        let full_height: f64 = number("FullPanoHeightPixels").unwrap_or(full_width / 2.0);
        let [left, top] = [number("CroppedAreaLeftPixels").unwrap_or(0.0), number("CroppedAreaTopPixels")?];
        let crop =
            Self { corner: [left / full_width, top / full_height], size: [width / full_width, height / full_height] };

        let (own_width, own_height) = decoder.dimensions();
        let fits: bool = (f64::from(own_width) / f64::from(own_height) * height / width - 1.0).abs() < 0.02;
        let is_on_sphere: bool = crop.size.iter().all(|share| (0.001..=1.0).contains(share));
        (fits && is_on_sphere && text("ProjectionType").is_none_or(|kind| kind == "equirectangular")).then_some(crop)
    }

    pub fn is_whole(&self) -> bool {
        self.size == [1.0; 2]
    }

    /// The whole sphere. What the picture does not cover takes the mean colour of its nearest row.
    pub fn complete(&self, picture: RgbaImage, largest_side: u32) -> RgbaImage {
        if self.is_whole() {
            return picture;
        }
        let widest: u32 = WIDEST_SPHERE.max(picture.width()).min(largest_side);
        let full_width: u32 = ((f64::from(picture.width()) / self.size[0]).round() as u32).min(widest);
        let full: [u32; 2] = [full_width, full_width.div_ceil(2)];
        let pixels = |shares: [f64; 2]| [0, 1].map(|axis| (shares[axis] * f64::from(full[axis])).round() as i64);
        let ([left, top], [width, height]) = (pixels(self.corner), pixels(self.size).map(|side| side.max(1)));
        let picture: RgbaImage = resize(picture, [width as u32, height as u32]);

        let color = |pixel: &Rgba<u8>| Vec4::from(pixel.0.map(f32::from));
        let means: Vec<Vec4> = picture.rows().map(|row| row.map(color).sum::<Vec4>() / width as f32).collect();
        RgbaImage::from_fn(full[0], full[1], |x, y| {
            // Counted so that the gap lies half before the picture and half after it.
            let half_gap: i64 = (i64::from(full_width) - width) / 2;
            let (x, y) =
                ((i64::from(x) - left + half_gap).rem_euclid(full_width.into()) - half_gap, i64::from(y) - top);
            let (column, row): (i64, i64) = (x.clamp(0, width - 1), y.clamp(0, height - 1));
            let outside: f32 = (x - column).abs().max((y - row).abs()) as f32 / full[1] as f32;
            let edge: Vec4 = color(&picture[(column as u32, row as u32)]);
            Rgba(
                edge.lerp(&means[row as usize], smoothstep(0.0, FADE, outside)).map(|level| (level + 0.5) as u8).into(),
            )
        })
    }
}
