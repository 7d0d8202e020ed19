//! The default scene: which nodes it has, and where they, their instances and their joints are.

use nalgebra_glm::{self as glm, DMat4, DQuat};

use super::accessor::Accessor;
use super::asset::Asset;
use super::schema::{Document, Mesh, Node, Skin};
use crate::error::Result;

/// A node of the scene, with the matrix that takes it into the world.
pub struct Placed<'a> {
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
        let mut matrices: Vec<DMat4> = nodes.iter().map(local_matrix).collect();
        // An avatar of VRM's first version faces away from glTF's front.
        if asset.document.extensions_used.iter().any(|name| name == "VRM") {
            roots.iter().for_each(|&root| matrices[root] = glm::scaling(&glm::vec3(-1.0, 1.0, -1.0)) * matrices[root]);
        }
        let mut is_visible: Vec<bool> = nodes.iter().map(|node| node.extensions.visibility.visible).collect();
        for parent in descendants(asset, &roots)? {
            for &child in &nodes[parent].children {
                matrices[child] = matrices[parent] * matrices[child];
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
            scene: descendants(asset, shown)?.into_iter().filter(|&node| is_visible[node]).collect(),
        })
    }

    /// The scene's visible nodes that have a mesh.
    pub fn placed(&self) -> impl Iterator<Item = Result<Placed<'a>>> {
        let nodes = self.scene.iter().map(|&index| (&self.asset.document.nodes[index], self.matrices[index]));
        nodes.filter_map(|(node, matrix)| Some((node, node.mesh?, matrix))).map(|(node, mesh, matrix)| {
            let accessor = |name: &str| {
                let index: Option<&usize> =
                    node.extensions.instancing.as_ref().and_then(|all| all.attributes.get(name));
                index.map(|&index| Accessor::new(self.asset, index)).transpose()
            };
            Ok(Placed {
                node,
                mesh: self.asset.item(&self.asset.document.meshes, mesh, "mesh")?,
                matrix,
                instances: [accessor("TRANSLATION")?, accessor("ROTATION")?, accessor("SCALE")?],
            })
        })
    }

    /// For each joint of a node's skin, the matrix that takes the mesh into the world.
    pub fn joints(&self, node: &Node) -> Result<Vec<DMat4>> {
        let Some(skin) = node.skin else { return Ok(Vec::new()) };
        let skin: &Skin = self.asset.item(&self.asset.document.skins, skin, "skin")?;
        let inverse_binds = skin.inverse_bind_matrices.map(|index| Accessor::new(self.asset, index)).transpose()?;
        let identity: [f64; 16] = bytemuck::cast(DMat4::identity());
        let joint = |(place, &node): (usize, &usize)| {
            let inverse_bind: [f64; 16] = inverse_binds.as_ref().map_or(identity, |all| all.get(place, identity));
            Ok(self.asset.item(&self.matrices, node, "node")? * DMat4::from_column_slice(&inverse_bind))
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
        fn read<const N: usize>(accessor: &Option<Accessor>, copy: usize, default: [f64; N]) -> [f64; N] {
            accessor.as_ref().map_or(default, |accessor| accessor.get(copy, default))
        }
        let ([translations, rotations, scales], rest) = (&self.instances, Node::default());
        let translation: [f64; 3] = read(translations, copy, rest.translation);
        self.matrix * compose(translation, read(rotations, copy, rest.rotation), read(scales, copy, rest.scale))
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

fn local_matrix(node: &Node) -> DMat4 {
    node.matrix
        .map_or_else(|| compose(node.translation, node.rotation, node.scale), |all| DMat4::from_column_slice(&all))
}

fn compose(translation: [f64; 3], [x, y, z, w]: [f64; 4], scale: [f64; 3]) -> DMat4 {
    let rotation: DQuat = Some(glm::quat(x, y, z, w)).filter(|turn| turn.norm() > 0.0).unwrap_or_else(DQuat::identity);
    glm::translation(&translation.into()) * glm::quat_to_mat4(&rotation.normalize()) * glm::scaling(&scale.into())
}
