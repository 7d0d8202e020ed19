//! The work that a file claims, added up before any of it is done.

use super::asset::Asset;
use super::nodes::Placed;
use super::primitive::{claimed_triangles, targets};
use super::schema::{self, Accessor};
use crate::assets::load::model::limits::{MAX_TRIANGLES, check_work, too_many};
use crate::error::Result;

/// An accessor with no data reads as zeros. For positions and indices, more than this many serve no purpose.
const MAX_ZEROS: usize = 1 << 16;

pub struct Claims<'a> {
    asset: &'a Asset<'a>,
    stored_bytes: u64,
    pub triangles: usize,
    steps: u64,
}

impl<'a> Claims<'a> {
    pub fn new(asset: &'a Asset) -> Self {
        Self { asset, stored_bytes: asset.stored_bytes(), triangles: 0, steps: 0 }
    }

    /// Adds a node by what its accessors say.
    pub fn add_node(&mut self, placed: &Placed, is_morphed: bool) -> Result<()> {
        let document: &schema::Document = &self.asset.document;
        let joints: usize = placed.node.skin.and_then(|skin| document.skins.get(skin)).map_or(0, |it| it.joints.len());
        let instancing = placed.node.extensions.instancing.iter().flat_map(|all| all.attributes.values());
        self.spend(instancing.map(|&index| self.sparse_count(index)).fold(joints, usize::saturating_add))?;
        for declared in &placed.mesh.primitives {
            let triangles: usize = claimed_triangles(self.asset, declared)?;
            let positions: Option<usize> = declared.attributes.get("POSITION").copied();
            let vertices: usize = positions.and_then(|index| document.accessors.get(index)).map_or(0, |it| it.count);
            self.add(placed, declared, is_morphed, triangles, vertices.min(triangles.saturating_mul(3)))?;
            if declared.extensions.draco.is_none() {
                positions.into_iter().chain(declared.indices).try_for_each(|index| self.check_data(index))?;
            }
        }
        Ok(())
    }

    /// Adds every copy of one primitive.
    pub fn add(
        &mut self,
        placed: &Placed,
        declared: &schema::Primitive,
        is_morphed: bool,
        triangles: usize,
        vertices: usize,
    ) -> Result<()> {
        self.triangles = self.triangles.saturating_add(triangles.saturating_mul(placed.copies()));
        if self.triangles > MAX_TRIANGLES {
            return Err(too_many(self.asset.file, MAX_TRIANGLES, "triangles"));
        }
        let targets = targets(declared, placed.weights(), is_morphed);
        let joint_sets: usize = declared.attributes.keys().filter(|name| name.starts_with("JOINTS_")).count();
        let a_vertex: usize = 1 + targets.clone().count() + joint_sets;
        let a_copy: usize = vertices.saturating_mul(a_vertex).saturating_add(triangles);
        let accessors =
            declared.attributes.values().chain(&declared.indices).chain(targets.flat_map(|it| it.2.values()));
        let opening = accessors.map(|&index| self.sparse_count(index).saturating_add(1));
        let opening: usize = opening.fold(1 + declared.targets.len(), usize::saturating_add);
        self.spend(a_copy.saturating_mul(placed.copies()).saturating_add(opening))
    }

    /// Adds the reading of an accessor of keys, which is kept as it is read.
    pub fn add_keys(&mut self, index: usize) -> Result<()> {
        self.check_data(index)?;
        self.spend(
            self.asset.document.accessors[index].count.saturating_add(self.sparse_count(index)).saturating_mul(16),
        )
    }

    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.steps = self.steps.saturating_add(steps as u64);
        check_work(self.asset.file, self.steps, self.stored_bytes)
    }

    fn sparse_count(&self, accessor: usize) -> usize {
        self.asset.document.accessors.get(accessor).and_then(|it| it.sparse.as_ref()).map_or(0, |sparse| sparse.count)
    }

    fn check_data(&self, index: usize) -> Result<()> {
        let Accessor { count, buffer_view, .. } = self.asset.item(&self.asset.document.accessors, index, "accessor")?;
        if buffer_view.is_none() && count.saturating_sub(self.sparse_count(index)) > MAX_ZEROS {
            return Err(self.asset.damaged(format_args!("accessor {index} claims {count} items, but has no data")));
        }
        Ok(())
    }
}
