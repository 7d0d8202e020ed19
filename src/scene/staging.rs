//! Where a model goes in a preset, which was composed for other things.

use std::path::Path;

use nalgebra_glm::Vec3;

use super::inputs::CENTER;
use super::motion::rotation;
use super::settings::{Bump, Camera, Lamp, LampKind, Object, Settings, Shape};
use super::values::{Scale, Source};

/// Against the model's own half side: half the width of a plinth, its height over the water, and half of its whole height.
const PLINTH: [f32; 3] = [1.12, 0.14, 1.5];

impl Settings {
    /// Leaves a model alone on the floor of the `mirror` preset, large, and with room for its reflection.
    pub fn stage_model(&mut self, file: &Path) {
        self.objects.0.retain(|(name, _)| name == CENTER);
        self.use_model_in_preset(file);
        let center: &mut Object = self.objects.entry(CENTER);
        (center.scale, center.spin) = (Scale([2.2; 3]), [0.0; 3]);
        // A physically based model gets next to nothing from so dark a sky.
        if center.is_pbr() {
            self.light.intensity = 1.3;
            *self.lights.entry("fill") = Lamp {
                kind: LampKind::Sun,
                position: [-5.0, 1.0, 4.0],
                intensity: 0.6,
                shadow: false,
                ..Lamp::default()
            };
        }
        let (position, target) = ([0.5, 0.34, 1.06], [0.0, -0.05, 0.0]);
        self.camera = Camera { frame: true, fill: true, position, target, fov: 32.0, ..Camera::default() };
    }

    /// A model that takes a shape's place stands on what lies under it, and over water on a plinth.
    pub fn use_model_in_preset(&mut self, file: &Path) {
        let was_shape: bool = self.objects.get(CENTER).is_some_and(|center| center.model.is_none());
        self.use_model(file);
        let Some(&Object { position: [x, y, z], scale: Scale([size, ..]), .. }) = self.objects.get(CENTER) else {
            return;
        };
        // The height of the top of a level box, if that lies under the model.
        let top_of = |middle: [f32; 3], turn: [f32; 3], half_size: Vec3| {
            let within: Vec3 = rotation(turn).transpose() * (Vec3::new(x, y, z) - Vec3::from(middle));
            let is_under: bool =
                within.x.abs() < half_size.x && within.z.abs() < half_size.z && within.y >= half_size.y;
            (is_under && turn[0] == 0.0 && turn[2] == 0.0).then_some(middle[1] + half_size.y)
        };
        let floors = self
            .mirrors
            .on()
            .filter_map(|(_, it)| top_of(it.position, it.rotation, Vec3::new(it.size[0], 0.0, it.size[1]) / 2.0));
        let blocks =
            self.objects.on().filter(|(_, it)| it.model.is_none() && matches!(it.shape, Shape::Cube | Shape::Cylinder));
        let blocks = blocks.filter_map(|(_, it)| top_of(it.position, it.rotation, it.scale.0.into()));
        let support: Option<f32> = floors.chain(blocks).reduce(f32::max);
        let top: f32 = match (support, self.water.on().map(|water| water.level)) {
            _ if !was_shape => return,
            (_, Some(level)) if support.is_none_or(|top| top < level) => {
                let [half_width, height, half_height] = PLINTH.map(|share| share * size);
                *self.objects.entry("plinth") = Object {
                    shape: Shape::Cube,
                    position: [x, level + height - half_height, z],
                    scale: Scale([half_width, half_height, half_width]),
                    texture: Source::Generated("stone"),
                    texture_size: size,
                    bump: Bump::Relief,
                    ..Object::default()
                };
                level + height
            }
            (Some(top), _) => top,
            (None, _) => return,
        };
        let center: &mut Object = self.objects.entry(CENTER);
        (center.stand, center.position[1]) = (true, top);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Scene;

    #[test]
    fn in_every_preset_a_model_stands_on_something_dry() {
        for name in ["mirror", "hall", "studio", "lake", "pool", "showcase"] {
            let mut scene: Settings = Scene::preset(name).unwrap().settings;
            scene.use_model_in_preset(Path::new("chair.glb"));
            let center: &Object = scene.objects.get(CENTER).unwrap();
            let blocks = scene.objects.on().map(|(_, it)| it.position[1] + it.scale.0[1]);
            let mut tops = blocks.chain(scene.mirrors.on().map(|(_, it)| it.position[1]));
            assert_eq!(scene.objects.get("plinth").is_some(), ["hall", "lake", "pool"].contains(&name), "{name}");
            assert!(center.stand && tops.any(|top| (top - center.position[1]).abs() < 1e-5), "{name}");
            assert!(
                scene.water.on().is_none_or(|water| water.level + water.wave_height < center.position[1]),
                "{name}"
            );
        }
    }
}
