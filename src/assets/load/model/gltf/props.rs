//! A file's lamps and cameras, and the materials of its variants.

use std::f32::consts::{FRAC_PI_2, PI};

use nalgebra_glm::{DMat4, Vec3};

use super::asset::Asset;
use super::nodes::Hierarchy;
use super::schema::{Document, Light};
use crate::assets::model::props::{ModelCamera, ModelLamp, Mount, Props};
use crate::assets::report::Report;
use crate::error::Result;
use crate::scene::MAX_LAMPS;

/// Exporters write intensities in units that differ a thousandfold. Lamps that together put more light than this on
/// the model are dimmed to it.
const MOST_LIGHT: f32 = 2.0;

/// `Props` with only the names of the clips and variants.
pub fn names(document: &Document) -> Props {
    let variants = document.extensions.variants.variants.iter().map(|variant| &variant.name);
    Props {
        animations: document.animations.iter().map(|animation| &animation.name).enumerate().map(named).collect(),
        variants: variants.enumerate().map(named).collect(),
        ..Props::default()
    }
}

pub fn choose_variant(document: &mut Document, variant: usize) {
    for primitive in document.meshes.iter_mut().flat_map(|mesh| &mut mesh.primitives) {
        let mapping = primitive.extensions.variants.mappings.iter().find(|it| it.variants.contains(&variant));
        primitive.material = mapping.map(|mapping| mapping.material).or(primitive.material);
    }
}

impl Props {
    /// Adds the scene's lamps and cameras. `fit` takes the file's space into the mesh's.
    pub(super) fn mount(&mut self, asset: &Asset, hierarchy: &Hierarchy, fit: &DMat4, report: &Report) -> Result<()> {
        let Document { nodes, cameras, extensions, .. } = &asset.document;
        for (index, matrix) in hierarchy.shown() {
            let (node, mount) = (&nodes[index], Mount { node: index, matrix: (fit * matrix).cast() });
            if !mount.matrix.iter().all(|element| element.is_finite()) {
                continue;
            }
            if let Some(number) = node.extensions.lamp.light {
                self.lamps.push(lamp(asset.item(&extensions.lamps.lights, number, "light")?, mount, fit.m22 as f32));
            }
            if let Some(camera) = node.camera.and_then(|number| cameras.get(number))
                && let Some(lens) = &camera.perspective
            {
                let name: String =
                    named((self.cameras.len(), if node.name.is_empty() { &camera.name } else { &node.name }));
                self.cameras.push(ModelCamera { name, mount, fov: lens.yfov.to_degrees().clamp(1.0, 150.0) });
            }
        }
        self.lamps.sort_by(|a, b| light_on_model(b).total_cmp(&light_on_model(a)));
        if self.lamps.len() > MAX_LAMPS {
            report.warn(asset.file, format_args!("of its {} lamps, the {MAX_LAMPS} strongest shine", self.lamps.len()));
            self.lamps.truncate(MAX_LAMPS);
        }
        let excess: f32 = self.lamps.iter().map(light_on_model).sum::<f32>() / MOST_LIGHT;
        self.lamps.iter_mut().for_each(|lamp| lamp.color /= excess.max(1.0));
        Ok(())
    }
}

fn named((number, name): (usize, &String)) -> String {
    if name.is_empty() { number.to_string() } else { name.clone() }
}

/// `scale` is the length in the mesh of one of the file's metres.
fn lamp(light: &Light, mount: Mount, scale: f32) -> ModelLamp {
    let is_sun: bool = light.kind == "directional";
    // A matt surface gives back 1 / pi of its illuminance.
    let strength: f32 = (light.intensity / PI * if is_sun { 1.0 } else { scale * scale }).clamp(0.0, 1e20);
    let outer: f32 = light.spot.outer_cone_angle.clamp(1e-3, FRAC_PI_2);
    ModelLamp {
        mount,
        is_sun,
        color: Vec3::from(light.color.map(|channel| channel.clamp(0.0, 1.0))) * strength,
        range: if light.range > 0.0 { light.range * scale } else { f32::INFINITY },
        cone: (light.kind == "spot").then(|| [light.spot.inner_cone_angle.clamp(0.0, outer), outer]),
    }
}

fn light_on_model(lamp: &ModelLamp) -> f32 {
    lamp.color.max() / if lamp.is_sun { 1.0 } else { lamp.mount.matrix.column(3).xyz().norm_squared().max(1.0) }
}
