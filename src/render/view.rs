//! One way of looking at the world: the camera's, a mirror's, a cube face's or the light's.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use nalgebra_glm::{self as glm, Mat4, Vec2, Vec3, Vec4, vec4};
use smallvec::SmallVec;

use crate::error::{Error, Result};
use crate::gl::Target;

/// The plane that nothing is behind.
const NO_PLANE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 1.0);

/// For each face of a cube map, in OpenGL's order: the axis that it looks along, and its up.
pub const CUBE_FACES: [[[f32; 3]; 2]; 6] = [
    [[1.0, 0.0, 0.0], [0.0, -1.0, 0.0]],
    [[-1.0, 0.0, 0.0], [0.0, -1.0, 0.0]],
    [[0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.0, -1.0, 0.0], [0.0, 0.0, -1.0]],
    [[0.0, 0.0, 1.0], [0.0, -1.0, 0.0]],
    [[0.0, 0.0, -1.0], [0.0, -1.0, 0.0]],
];

/// What a view is drawn for. A view in a mirror keeps the kind of the view outside.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Main,
    /// From the middle of this object.
    CubeFace(usize),
    /// The same, keeping only how far away things are.
    Distance,
    /// From the middle of the depth layers, for what lies around them.
    Surroundings,
    WaterReflection,
    /// What lies under the water, for exact refraction.
    WaterBed,
    Light,
}

/// A plane is `(normal, d)`; a point is in front of it where `dot(normal, point) + d` is positive.
#[derive(Clone)]
pub struct View {
    pub kind: Kind,
    /// What it is drawn into. A view that only measures or culls has none.
    pub target: Option<Rc<Target>>,
    pub view_projection: Mat4,
    /// From `(x, y, 1)` on the screen to a direction in the world.
    to_ray: Mat4,
    pub eye: Vec3,
    pub size: [u32; 2],
    /// Pixels that one unit covers at a distance of one.
    pub focal: f32,
    /// The near and the far plane of a view in perspective.
    pub depth_range: [f32; 2],
    pub clip_plane: Option<Vec4>,
    /// After an odd number of reflections, triangles wind the other way.
    pub is_mirrored: bool,
    /// It draws only where the stencil buffer holds this.
    pub stencil: Option<i32>,
    /// Left, bottom, right and top.
    pub scissor: [i32; 4],
    /// Nothing behind one of these planes can be seen.
    bounds: SmallVec<[Vec4; 12]>,
    /// How many mirrors deep it is, and the plane of the innermost.
    pub bounce: u32,
    pub mirror_plane: Option<Vec4>,
    /// The opacity of objects, and the distance from that plane at which they have faded out.
    pub strength: f32,
    pub fade: f32,
    /// Whether its sky is still to be drawn.
    pub needs_sky: bool,
    /// Objects that it does not show, by their places in the world's list.
    pub left_out: SmallVec<[usize; 2]>,
}

/// The part of a flat, convex shape that a view sees.
pub struct Outline {
    pub corners: SmallVec<[Vec3; 12]>,
    scissor: [i32; 4],
    pub pixels: f32,
}

/// The `View` block of `view.glsl`.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct ViewBlock {
    view_projection: Mat4,
    to_ray: Mat4,
    clip_plane: Vec4,
    fade_plane: Vec4,
    eye_and_strength: Vec4,
    size_and_focal: Vec4,
    depth_range: Vec4,
}

impl ViewBlock {
    pub fn unclipped(self) -> Self {
        Self { clip_plane: NO_PLANE, ..self }
    }
}

impl View {
    /// `look` takes the world into eye space, with the eye at the origin and looking along -Z.
    pub fn new(kind: Kind, eye: Vec3, look: &Mat4, projection: &Mat4, size: [u32; 2]) -> Self {
        let view_projection = projection * look;
        let unproject = glm::scaling(&Vec3::new(1.0 / projection.m11, 1.0 / projection.m22, -1.0));
        let row = |index: usize| view_projection.row(index).transpose();
        let sides = [row(3) + row(0), row(3) - row(0), row(3) + row(1), row(3) - row(1)];
        Self {
            kind,
            target: None,
            view_projection,
            to_ray: glm::mat3_to_mat4(&glm::inverse(&glm::mat4_to_mat3(look))) * unproject,
            eye,
            size,
            focal: projection.m22 * size[1] as f32 / 2.0,
            depth_range: [-1.0, 1.0].map(|end: f32| (projection.m34 / (projection.m33 + end)).abs().min(f32::MAX)),
            clip_plane: None,
            is_mirrored: false,
            stencil: None,
            scissor: [0, 0, size[0] as i32, size[1] as i32],
            bounds: sides.into_iter().map(|plane| plane / plane.xyz().norm()).collect(),
            bounce: 0,
            mirror_plane: None,
            strength: 1.0,
            fade: 0.0,
            needs_sky: true,
            left_out: SmallVec::new(),
        }
    }

    /// One of the six 90-degree views that fill a cube map, turned as OpenGL lays its faces out.
    pub fn cube_face(kind: Kind, eye: Vec3, face: u32, side: u32, [near, far]: [f32; 2]) -> Self {
        let [ahead, up] = CUBE_FACES[face as usize].map(Vec3::from);
        let projection = glm::perspective(1.0, std::f32::consts::FRAC_PI_2, near, far);
        Self::new(kind, eye, &look_along(eye, ahead, up), &projection, [side; 2])
    }

    /// The same view of a sky that is turned.
    pub fn with_turned_sky(self, turn: &glm::Mat3) -> Self {
        Self { to_ray: glm::mat3_to_mat4(&turn.transpose()) * self.to_ray, ..self }
    }

    /// The same view, drawn into this target.
    pub fn on(self, target: &Rc<Target>) -> Self {
        Self { target: Some(target.clone()), ..self }
    }

    pub fn target(&self) -> Result<&Rc<Target>> {
        self.target.as_ref().ok_or_else(|| Error::new("a view that has no target cannot be drawn"))
    }

    /// The same view on a target of another size.
    pub fn resized(&self, size: [u32; 2]) -> Self {
        let focal = self.focal * size[1] as f32 / self.size[1] as f32;
        Self { size, focal, scissor: [0, 0, size[0] as i32, size[1] as i32], ..self.clone() }
    }

    /// The same view of the world mirrored in a plane. It is not clipped yet.
    pub fn reflected(&self, plane: Vec4) -> Self {
        let reflection = reflection_in(&plane);
        let sides = self.bounds.iter().filter(|bound| Some(**bound) != self.clip_plane);
        Self {
            view_projection: self.view_projection * reflection,
            to_ray: glm::mat3_to_mat4(&glm::mat4_to_mat3(&reflection)) * self.to_ray,
            eye: (reflection * self.eye.push(1.0)).xyz(),
            clip_plane: None,
            is_mirrored: !self.is_mirrored,
            bounds: sides.map(|bound| reflection.transpose() * bound).collect(),
            mirror_plane: Some(plane),
            needs_sky: true,
            ..self.clone()
        }
    }

    pub fn clipped(mut self, plane: Vec4) -> Self {
        self.clip_plane = Some(plane);
        self.bounds.push(plane);
        self
    }

    pub fn unclipped(mut self) -> Self {
        let plane: Option<Vec4> = self.clip_plane.take();
        self.bounds.retain(|bound| Some(*bound) != plane);
        self
    }

    /// Narrows the view to what lies behind an outline.
    pub fn through(mut self, outline: &Outline) -> Self {
        let middle = outline.corners.iter().sum::<Vec3>() / outline.corners.len() as f32;
        let sides = edges(&outline.corners).filter_map(|(from, to)| {
            let normal = (from - self.eye).normalize().cross(&(to - self.eye).normalize()).try_normalize(1e-4)?;
            let inward = normal * normal.dot(&(middle - self.eye)).signum();
            Some(inward.push(-inward.dot(&self.eye)))
        });
        self.bounds = sides.collect();
        self.scissor = outline.scissor;
        self
    }

    /// Narrows the drawing to an outline's rectangle, with a margin in pixels.
    pub fn around(mut self, outline: &Outline, margin: i32) -> Self {
        let [left, bottom, right, top] = outline.scissor;
        self.scissor = overlap([left - margin, bottom - margin, right + margin, top + margin], self.scissor);
        self
    }

    pub fn within(self, scissor: [i32; 4]) -> Self {
        Self { scissor: overlap(scissor, self.scissor), ..self }
    }

    /// Narrows the drawing to the rectangle that holds some spheres, with a margin in pixels.
    pub fn around_spheres(mut self, spheres: impl Iterator<Item = (Vec3, f32)>, margin: f32) -> Self {
        let (mut least, mut most) = (Vec2::repeat(f32::MAX), Vec2::repeat(0.0));
        for (middle, radius) in spheres {
            for bits in 0..8 {
                let corner = middle + radius * Vec3::from_fn(|axis, _| if bits >> axis & 1 == 0 { -1.0 } else { 1.0 });
                if (self.view_projection * corner.push(1.0)).w <= 0.0 {
                    return self;
                }
                (least, most) = (least.inf(&self.pixel_of(&corner)), most.sup(&self.pixel_of(&corner)));
            }
        }
        let (least, most) = (least.inf(&most).add_scalar(-margin), most.add_scalar(margin + 1.0));
        self.scissor = overlap([least.x, least.y, most.x, most.y].map(|at| at as i32), self.scissor);
        self
    }

    /// Cuts a shape down to the view, one plane at a time (Sutherland and Hodgman).
    pub fn outline(&self, shape: &[Vec3]) -> Option<Outline> {
        let mut corners: SmallVec<[Vec3; 12]> = shape.into();
        for plane in &self.bounds {
            let mut kept = SmallVec::new();
            for (from, to) in edges(&corners) {
                let (before, after) = (height_above(plane, &from), height_above(plane, &to));
                kept.extend((before >= 0.0).then_some(from));
                kept.extend(
                    ((before >= 0.0) != (after >= 0.0)).then(|| from + (to - from) * before / (before - after)),
                );
            }
            corners = kept;
        }
        let on_screen: SmallVec<[Vec2; 12]> = corners.iter().map(|corner| self.pixel_of(corner)).collect();
        let pixels = edges(&on_screen).map(|(from, to)| from.perp(&to)).sum::<f32>().abs() / 2.0;
        let [least, most] = [glm::min2, glm::max2].map(|pick| on_screen.iter().copied().reduce(|a, b| pick(&a, &b)));
        let (least, most) = (least?, most?);
        let scissor =
            overlap([least.x - 1.0, least.y - 1.0, most.x + 2.0, most.y + 2.0].map(|at| at as i32), self.scissor);
        (pixels > 0.1).then_some(Outline { corners, scissor, pixels })
    }

    /// The ends of what shows of a line beyond the near plane, as shares of the picture from its top left.
    pub fn line_on_screen(&self, ends: [Vec3; 2]) -> Option<[Vec2; 2]> {
        let (near, [from, to]) = (self.depth_range[0], ends.map(|end| self.view_projection * end.push(1.0)));
        let crossing: Vec4 = from + (to - from) * (near - from.w) / (to.w - from.w);
        let share = |end: Vec4| (Vec2::new(end.x, -end.y) / end.w).add_scalar(1.0) / 2.0;
        (from.w.max(to.w) > near).then(|| [from, to].map(|end| share(if end.w < near { crossing } else { end })))
    }

    /// The direction through a place on the screen, from -1 to 1. Its length along the view's axis is 1.
    pub fn ray(&self, place: Vec2) -> Vec3 {
        (self.to_ray * vec4(place.x, place.y, 1.0, 0.0)).xyz()
    }

    /// Gives a point's distance along the view's axis.
    pub fn depth_plane(&self) -> Vec4 {
        self.view_projection.row(3).transpose()
    }

    /// Whether it shows an object, by its place in the world's list. Chrome cannot see itself, except in a mirror.
    pub fn shows(&self, object: usize) -> bool {
        !(self.kind == Kind::CubeFace(object) && self.bounce == 0 || self.left_out.contains(&object))
    }

    pub fn sees_sphere(&self, middle: &Vec3, radius: f32) -> bool {
        self.bounds.iter().all(|plane| height_above(plane, middle) > -radius)
    }

    /// The same for the part of the sky between some directions. No clip plane cuts the sky.
    pub fn sees_directions(&self, corners: &[Vec3]) -> bool {
        let mut sides = self.bounds.iter().filter(|plane| Some(**plane) != self.clip_plane);
        sides.all(|plane| corners.iter().any(|corner| plane.xyz().dot(corner) > 1e-4))
    }

    pub fn sees_box(&self, least: &Vec3, most: &Vec3) -> bool {
        let (middle, half_size) = ((least + most) / 2.0, (most - least) / 2.0);
        self.bounds.iter().all(|plane| height_above(plane, &middle) > -plane.xyz().abs().dot(&half_size))
    }

    pub fn distance_to_box(&self, least: &Vec3, most: &Vec3) -> f32 {
        (self.eye - self.eye.sup(least).inf(most)).norm()
    }

    /// Whether this is the camera's own view, outside any mirror.
    pub fn is_direct(&self) -> bool {
        self.kind == Kind::Main && self.bounce == 0
    }

    /// Whether the picture shows it as large and as sharp as the camera's own view.
    pub fn is_close_up(&self) -> bool {
        matches!(self.kind, Kind::Main | Kind::WaterBed) && self.bounce == 0
    }

    /// The winding of a triangle that faces the eye.
    pub fn front_face(&self) -> u32 {
        if self.is_mirrored { glow::CW } else { glow::CCW }
    }

    /// The winding in a mirror image of this view, or of an object that is turned inside out.
    pub fn flipped_front_face(&self) -> u32 {
        if self.is_mirrored { glow::CCW } else { glow::CW }
    }

    pub fn fades(&self) -> bool {
        self.strength < 1.0 || self.fade > 0.0
    }

    pub fn block(&self) -> ViewBlock {
        ViewBlock {
            view_projection: self.view_projection,
            to_ray: self.to_ray,
            clip_plane: self.clip_plane.unwrap_or(NO_PLANE),
            fade_plane: self.mirror_plane.filter(|_| self.fade > 0.0).map_or(Vec4::zeros(), |plane| plane / self.fade),
            eye_and_strength: self.eye.push(self.strength),
            size_and_focal: vec4(self.size[0] as f32, self.size[1] as f32, self.focal, 0.0),
            depth_range: vec4(self.depth_range[0], self.depth_range[1], 0.0, 0.0),
        }
    }

    fn pixel_of(&self, point: &Vec3) -> Vec2 {
        let clip = self.view_projection * point.push(1.0);
        let share = (clip.xy() / clip.w.max(1e-9)).map(|along| along.clamp(-1.0, 1.0) * 0.5 + 0.5);
        Vec2::new(share.x * self.size[0] as f32, share.y * self.size[1] as f32)
    }
}

pub fn reflection_in(plane: &Vec4) -> Mat4 {
    Mat4::identity() - 2.0 * plane.xyz().push(0.0) * plane.transpose()
}

pub fn height_above(plane: &Vec4, point: &Vec3) -> f32 {
    plane.xyz().dot(point) + plane.w
}

/// The matrix of an eye that looks along `ahead`. Looking straight up or down, it has -Z or +Z on top.
pub fn look_along(eye: Vec3, ahead: Vec3, up: Vec3) -> Mat4 {
    let ahead = ahead.try_normalize(1e-12).unwrap_or(-Vec3::z());
    let up = if ahead.cross(&up).norm() < 1e-5 { Vec3::z() * ahead.y.signum() } else { up };
    glm::look_at(&Vec3::zeros(), &ahead, &up) * glm::translation(&-eye)
}

fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = (T, T)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn overlap(a: [i32; 4], b: [i32; 4]) -> [i32; 4] {
    let [left, bottom] = [a[0].max(b[0]), a[1].max(b[1])];
    [left, bottom, a[2].min(b[2]).max(left), a[3].min(b[3]).max(bottom)]
}
