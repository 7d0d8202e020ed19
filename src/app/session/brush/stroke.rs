//! One stroke of the brush.

use image::GrayImage;
use nalgebra_glm::Vec2;

use crate::assets::Hints;

/// The share of the radius over which paint fades out.
const SOFTNESS: f32 = 0.25;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Tool {
    /// Leaves a hint, from which the whole mask grows.
    Scribble,
    /// Paints on the mask itself.
    Paint,
}

pub struct Stroke {
    pub tool: Tool,
    /// Whether it marks land.
    pub erases: bool,
    /// In heights of the photo.
    pub radius: f32,
    /// From 0 to 1 across and down the photo.
    pub points: Vec<Vec2>,
}

impl Stroke {
    pub fn draw(&self, picture: &mut GrayImage) {
        (0..self.points.len()).for_each(|index| self.draw_to(index, picture));
    }

    /// The line, with round ends, that leads to one of its points.
    pub fn draw_to(&self, index: usize, picture: &mut GrayImage) {
        let size: Vec2 = Vec2::new(picture.width() as f32, picture.height() as f32);
        let [from, to] = [index.saturating_sub(1), index].map(|index| self.points[index].component_mul(&size));
        let (along, radius): (Vec2, f32) = (to - from, (self.radius * size.y).max(0.75));
        let (low, high) = (from.inf(&to).add_scalar(-radius), from.sup(&to).add_scalar(radius + 1.0).inf(&size));
        let length_squared: f32 = along.norm_squared().max(f32::EPSILON);
        for y in low.y as u32..high.y as u32 {
            for x in low.x as u32..high.x as u32 {
                let (right, down): (f32, f32) = (x as f32 + 0.5 - from.x, y as f32 + 0.5 - from.y);
                let share: f32 = ((right * along.x + down * along.y) / length_squared).clamp(0.0, 1.0);
                let distance: f32 = ((right - share * along.x).powi(2) + (down - share * along.y).powi(2)).sqrt();
                let cover: u8 = (255.0 * (radius - distance) / (SOFTNESS * radius)) as u8;
                let value: &mut u8 = &mut picture[(x, y)].0[0];
                *value = match (self.tool, self.erases) {
                    _ if cover == 0 => continue,
                    (Tool::Scribble, false) => Hints::WATER,
                    (Tool::Scribble, true) => Hints::LAND,
                    (Tool::Paint, false) => (*value).max(cover),
                    (Tool::Paint, true) => (*value).min(255 - cover),
                };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_is_unbroken_and_round_and_can_be_erased() {
        let mut mask = GrayImage::new(200, 100);
        let points = vec![Vec2::new(-0.5, 0.5), Vec2::new(0.5, 0.5)];
        Stroke { tool: Tool::Paint, erases: false, radius: 0.1, points }.draw(&mut mask);
        assert!((0..106).all(|x| mask[(x, 50)][0] == 255));
        assert_eq!([(50, 56), (50, 61), (108, 58)].map(|at| mask[at][0]), [255, 0, 0]);
        Stroke { tool: Tool::Paint, erases: true, radius: 0.05, points: vec![Vec2::new(0.25, 0.5)] }.draw(&mut mask);
        assert_eq!([(50, 50), (60, 50)].map(|at| mask[at][0]), [0, 255]);
    }
}
