//! The default scene: which nodes it has, and where they, their instances and their joints are.

use nalgebra_glm::{self as glm, DMat4};

use super::accessor::Accessor;
use super::asset::Asset;
use super::schema::{Document, Mesh, Node, Skin};
use crate::assets::model::rig::Transform;
use crate::error::Result;

/// A node of the scene, with the matrix that takes it into the world.
pub struct Placed<'a> {
    pub index: usize,
    pub node: &'a Node,
    pub mesh: &'a Mesh,
    matrix: DMat4,
    /// The translations, rotations and scales of its instances.
    instances: [Option<Accessor<'a>>; 3],
}

pub struct Hierarchy<'a> {
    asset: &'a Asset<'a>,
    /// For each node of the document, in the scene or not.
    matrices: Vec<DMat4>,
    scene: Vec<usize>,
    /// Each node with its parent, after that parent.
    pub order: Vec<(usize, Option<usize>)>,
    /// What the topmost nodes hang from.
    pub root: DMat4,
}

impl<'a> Hierarchy<'a> {
    pub fn new(asset: &'a Asset) -> Result<Self> {
        let Document { nodes, scenes, scene, .. } = &asset.document;
        let mut has_parent: Vec<bool> = vec![false; nodes.len()];
        for &child in nodes.iter().flat_map(|node| &node.children) {
            if *asset.item(&has_parent, child, "node")? {
                return Err(asset.damaged(format_args!("node {child} has two parents")));
            }
            has_parent[child] = true;
        }
        let roots: Vec<usize> = (0..nodes.len()).filter(|&node| !has_parent[node]).collect();
        let mut matrices: Vec<DMat4> = nodes.iter().map(|node| transform(node).matrix()).collect();
        // An avatar of VRM's first version faces away from glTF's front.
        let facing: f64 = if asset.document.extensions_used.iter().any(|name| name == "VRM") { -1.0 } else { 1.0 };
        let root: DMat4 = glm::scaling(&glm::vec3(facing, 1.0, facing));
        roots.iter().for_each(|&node| matrices[node] = root * matrices[node]);
        let mut order: Vec<(usize, Option<usize>)> = roots.iter().map(|&node| (node, None)).collect();
        let mut is_visible: Vec<bool> = nodes.iter().map(|node| node.extensions.visibility.visible).collect();
        for parent in descendants(asset, &roots)? {
            for &child in &nodes[parent].children {
                matrices[child] = matrices[parent] * matrices[child];
                order.push((child, Some(parent)));
                is_visible[child] &= is_visible[parent];
            }
        }
        let shown: &[usize] = match scene {
            None if scenes.is_empty() => &roots,
            _ => &asset.item(scenes, scene.unwrap_or(0), "scene")?.nodes,
        };
        Ok(Self {
            asset,
            matrices,
            order,
            root,
            scene: descendants(asset, shown)?.into_iter().filter(|&node| is_visible[node]).collect(),
        })
    }

    /// The scene's visible nodes, each with the matrix that takes it into the world.
    pub fn shown(&self) -> impl Iterator<Item = (usize, DMat4)> {
        self.scene.iter().map(|&index| (index, self.matrices[index]))
    }

    /// The scene's visible nodes that have a mesh.
    pub fn placed(&self) -> impl Iterator<Item = Result<Placed<'a>>> {
        let nodes = self.shown().map(|(index, matrix)| (index, &self.asset.document.nodes[index], matrix));
        nodes.filter_map(|(index, node, matrix)| Some((index, node, node.mesh?, matrix))).map(
            |(index, node, mesh, matrix)| {
                let accessor = |name: &str| {
                    let index: Option<&usize> =
                        node.extensions.instancing.as_ref().and_then(|all| all.attributes.get(name));
                    index.map(|&index| Accessor::new(self.asset, index)).transpose()
                };
                Ok(Placed {
                    index,
                    node,
                    mesh: self.asset.item(&self.asset.document.meshes, mesh, "mesh")?,
                    matrix,
                    instances: [accessor("TRANSLATION")?, accessor("ROTATION")?, accessor("SCALE")?],
                })
            },
        )
    }

    /// For each joint of a node's skin, the matrix that takes the mesh into the world.
    pub fn joints(&self, skin: &[(usize, DMat4)]) -> Vec<DMat4> {
        skin.iter().map(|(node, inverse_bind)| self.matrices[*node] * inverse_bind).collect()
    }

    /// For each joint of a node's skin, its node and its inverse bind matrix.
    pub fn skin(&self, node: &Node) -> Result<Vec<(usize, DMat4)>> {
        let Some(skin) = node.skin else { return Ok(Vec::new()) };
        let skin: &Skin = self.asset.item(&self.asset.document.skins, skin, "skin")?;
        let inverse_binds = skin.inverse_bind_matrices.map(|index| Accessor::new(self.asset, index)).transpose()?;
        let identity: [f64; 16] = bytemuck::cast(DMat4::identity());
        let joint = |(place, &node): (usize, &usize)| {
            let inverse_bind: [f64; 16] = inverse_binds.as_ref().map_or(identity, |all| all.get(place, identity));
            self.asset.item(&self.matrices, node, "node").map(|_| (node, DMat4::from_column_slice(&inverse_bind)))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }
}

impl Placed<'_> {
    /// Of its morph targets.
    pub fn weights(&self) -> &[f64] {
        self.node.weights.as_ref().unwrap_or(&self.mesh.weights)
    }

    pub fn copies(&self) -> usize {
        self.instances.iter().flatten().map(|accessor| accessor.count).min().unwrap_or(1)
    }

    pub fn matrix(&self, copy: usize) -> DMat4 {
        self.matrix * self.instance(copy)
    }

    /// A copy's place in its node.
    pub fn instance(&self, copy: usize) -> DMat4 {
        fn read<const N: usize>(accessor: &Option<Accessor>, copy: usize, default: [f64; N]) -> [f64; N] {
            accessor.as_ref().map_or(default, |accessor| accessor.get(copy, default))
        }
        let ([translations, rotations, scales], rest) = (&self.instances, Node::default());
        let translation: [f64; 3] = read(translations, copy, rest.translation);
        let (rotation, scale) = (read(rotations, copy, rest.rotation), read(scales, copy, rest.scale));
        Transform::Parts { translation, rotation, scale }.matrix()
    }
}

/// Each node before its children, and each once. A list, since a hierarchy may be too deep for recursion.
fn descendants(asset: &Asset, roots: &[usize]) -> Result<Vec<usize>> {
    let nodes: &[Node] = &asset.document.nodes;
    let (mut found, mut is_found): (Vec<usize>, Vec<bool>) = (Vec::new(), vec![false; nodes.len()]);
    for &root in roots {
        let mut waiting: Vec<usize> = if *asset.item(&is_found, root, "node")? { Vec::new() } else { vec![root] };
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut is_found[node], true) {
                found.push(node);
                waiting.extend(nodes[node].children.iter().rev());
            } else if node == root {
                return Err(asset.damaged(format_args!("node {root} is its own ancestor")));
            }
        }
    }
    Ok(found)
}

pub fn transform(&Node { matrix, translation, rotation, scale, .. }: &Node) -> Transform {
    matrix.map_or(Transform::Parts { translation, rotation, scale }, |all| {
        Transform::Fixed(DMat4::from_column_slice(&all))
    })
}
