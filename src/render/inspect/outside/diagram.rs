//! Lines and labels in the world, and the same on the screen.

use nalgebra_glm::{Mat4, Vec2, Vec3};

use crate::render::view::View;

/// What a mark belongs to, which gives it its colour.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Ink {
    Real,
    Mirrored,
    Light,
    Ray,
    Normal,
    Faint,
}

/// Places are shares of the picture, from its top left.
#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Line([Vec2; 2], Ink),
    Arrow([Vec2; 2], Ink),
    Label(Vec2, String, Ink),
    /// The frame around the real picture, with its name.
    Inset(&'static str),
    /// The chosen pixel.
    Ring(Vec2),
}

#[derive(Default)]
pub struct Diagram {
    /// Each with whether it has an arrowhead.
    lines: Vec<([Vec3; 2], Ink, bool)>,
    labels: Vec<(Vec3, String, Ink)>,
    /// What the view must take in.
    pub framed: Vec<Vec3>,
    /// A plane to draw as a grid, from the square y = 0, from -1 to 1.
    pub grid: Option<Mat4>,
    /// The world is cut open along the camera's line of sight, this far to the viewer's side of it.
    pub cut: Option<f32>,
}

impl Diagram {
    pub fn line(&mut self, from: Vec3, to: Vec3, ink: Ink) {
        self.lines.push(([from, to], ink, false));
    }

    pub fn arrow(&mut self, from: Vec3, to: Vec3, ink: Ink) {
        self.lines.push(([from, to], ink, true));
    }

    pub fn label(&mut self, at: Vec3, text: impl Into<String>, ink: Ink) {
        self.labels.push((at, text.into(), ink));
    }

    pub fn outline(&mut self, corners: [Vec3; 4], ink: Ink) {
        (0..4).for_each(|index| self.line(corners[index], corners[(index + 1) % 4], ink));
    }

    pub fn pyramid(&mut self, apex: Vec3, base: [Vec3; 4], ink: Ink) {
        base.into_iter().for_each(|corner| self.line(apex, corner, ink));
        self.outline(base, ink);
    }

    pub fn take_in(&mut self, middle: Vec3, radius: f32) {
        let axes: [Vec3; 3] = [Vec3::x(), Vec3::y(), Vec3::z()];
        self.framed.extend(axes.into_iter().flat_map(|axis| [middle - radius * axis, middle + radius * axis]));
    }

    pub fn seen_in(&self, view: &View) -> Vec<Mark> {
        let line = |&(ends, ink, has_head): &([Vec3; 2], Ink, bool)| {
            view.line_on_screen(ends).map(|ends| if has_head { Mark::Arrow(ends, ink) } else { Mark::Line(ends, ink) })
        };
        let label = |(at, text, ink): &(Vec3, String, Ink)| {
            view.line_on_screen([*at; 2]).map(|[at, _]| Mark::Label(at, text.clone(), *ink))
        };
        self.lines.iter().filter_map(line).chain(self.labels.iter().filter_map(label)).collect()
    }
}
