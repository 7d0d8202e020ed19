//! Hangs the vertices on a clip's nodes, in the order in which the geometry takes them.

use nalgebra_glm::DMat4;

use super::animation::Clip;
use super::asset::Asset;
use super::nodes::Placed;
use super::primitive::Primitive;
use crate::assets::model::rig::{Rig, RigVertex};
use crate::error::{Error, Result};

/// The table's rows are counted in floats, which hold whole numbers up to here. It fills a texture of 4096 x 4096.
const MAX_ROWS: usize = 1 << 24;
/// Each is worked out on the CPU for every frame.
const MAX_JOINTS: usize = 1 << 18;

impl Clip {
    /// Gives the number of its first joint in the rig.
    pub fn add_skin(&mut self, number: Option<usize>, joints: Vec<(usize, DMat4)>) -> usize {
        *self.skins.entry(number).or_insert_with(|| {
            let first: usize = self.rig.joints.len();
            self.rig.joints.extend(joints);
            first
        })
    }

    /// Adds every copy of a primitive. `skin` is the number of its first joint in the rig, and how many it has.
    pub fn hang(&mut self, asset: &Asset, placed: &Placed, primitive: &Primitive, skin: [usize; 2]) -> Result<()> {
        let (Rig { joints, vertices, table, .. }, [first_joint, joint_count]) = (&mut self.rig, skin);
        let first_weight: Option<usize> = self.morphed.get(&placed.index).copied();
        for copy in 0..placed.copies() {
            joints.push((placed.index, placed.instance(copy)));
            for index in primitive.used.iter().map(|&index| index as usize) {
                let start: usize = table.len();
                let influences = primitive.influences(index, joint_count);
                let total: f64 = influences.clone().map(|(_, weight)| weight).sum();
                table.extend(
                    influences.map(|(at, weight)| [(first_joint + at) as f32, (weight / total) as f32, 0.0, 0.0]),
                );
                if table.len() == start {
                    table.push([(joints.len() - 1) as f32, 1.0, 0.0, 0.0]);
                }
                let middle: usize = table.len();
                if let Some(first) = first_weight {
                    for (target, _, [moved, turned]) in primitive.changes(index) {
                        if moved.iter().chain(&turned).any(|change| *change != 0.0) {
                            let rows = [moved.push((first + target) as f64), turned.push(0.0)];
                            table.extend(rows.map(|row| <[f32; 4]>::from(row.cast::<f32>())));
                        }
                    }
                }
                let base =
                    if first_weight.is_some() { primitive.unmorphed(index) } else { primitive.point_and_normal(index) };
                let [position, normal] = base.map(|vector| vector.cast::<f32>().into());
                let rows: [f32; 3] = [start, middle, table.len()].map(|row| row as f32);
                vertices.push(RigVertex { position, normal, tangent: [0.0; 4], rows });
                if table.len() > MAX_ROWS || joints.len() > MAX_JOINTS {
                    let cause: &str = "has too many vertices, joints or morph targets to be animated";
                    return Err(Error::file(asset.file, format_args!("{cause}; set its object's animation to `none`")));
                }
            }
        }
        Ok(())
    }
}
