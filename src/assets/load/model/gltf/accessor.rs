//! Typed views of a buffer: interleaved or not, quantized or not, with sparse changes laid over them.

use draco_core::{DataType, PointAttribute};

use super::asset::Asset;
use super::schema::{self, Sparse};
use crate::assets::load::model::scalar::Scalar;
use crate::error::Result;

/// A list of scalars, vectors or matrices. It reads as zeros where it has no data.
pub struct Accessor<'a> {
    pub count: usize,
    /// Components in each item.
    pub width: usize,
    kind: Scalar,
    /// What stands for 1, if the numbers are normalized.
    full: Option<f64>,
    data: Data<'a>,
    /// The items that are replaced, in rising order, and their values.
    changed: Vec<u32>,
    changes: &'a [u8],
}

enum Data<'a> {
    Stored { bytes: &'a [u8], stride: usize },
    Decoded(Vec<f32>),
}

impl<'a> Accessor<'a> {
    pub fn new(asset: &'a Asset, index: usize) -> Result<Self> {
        let (declared, mut accessor) = Self::declared(asset, index)?;
        if let Some(view) = declared.buffer_view.filter(|_| declared.count > 0) {
            let (bytes, stride) = asset.view(view)?;
            let stride: usize = if stride == 0 { accessor.item_bytes() } else { stride };
            let length: usize = stride.saturating_mul(declared.count - 1).saturating_add(accessor.item_bytes());
            accessor.data = Data::Stored { bytes: asset.slice(bytes, declared.byte_offset, length)?, stride };
        }
        if let Some(Sparse { count, indices, values }) = &declared.sparse {
            let kind: Scalar = scalar(asset, indices.component_type)?;
            let [indices, values] = [(indices, kind.size()), (values, accessor.item_bytes())].map(|(part, size)| {
                asset.slice(asset.view(part.buffer_view)?.0, part.byte_offset, count.saturating_mul(size))
            });
            accessor.changed = indices?.chunks_exact(kind.size()).map(|index| kind.read(index) as u32).collect();
            accessor.changes = values?;
        }
        Ok(accessor)
    }

    /// The accessor whose data is in a Draco stream of this many points.
    pub fn decoded(asset: &'a Asset, index: usize, attribute: &PointAttribute, count: usize) -> Result<Self> {
        let (_, accessor) = Self::declared(asset, index)?;
        let full: Option<f64> = accessor.full.filter(|_| attribute.data_type() != DataType::Float32);
        let width: usize = accessor.width.min(attribute.num_components().into());
        Ok(Self { count, width, full, data: Data::Decoded(attribute.read_f32s(count, width)), ..accessor })
    }

    /// The first `N` components of an item. Those that it lacks are taken from `defaults`.
    #[inline]
    pub fn get<const N: usize>(&self, index: usize, mut defaults: [f64; N]) -> [f64; N] {
        let components: &mut [f64] = &mut defaults[..self.width.min(N)];
        let mut read = |bytes: &[u8], start: usize| {
            for (place, component) in components.iter_mut().enumerate() {
                *component = self.kind.read(bytes.get(start + place * self.kind.size()..).unwrap_or_default());
            }
        };
        match (self.changed.binary_search(&(index as u32)), &self.data) {
            _ if index >= self.count => return defaults,
            (Ok(place), _) => read(self.changes, place * self.item_bytes()),
            (_, Data::Stored { bytes, stride }) => read(bytes, index * stride),
            (_, Data::Decoded(values)) => {
                components.iter_mut().zip(&values[index * self.width..]).for_each(|(to, from)| *to = f64::from(*from));
            }
        }
        if let Some(full) = self.full {
            components.iter_mut().for_each(|component| *component = (*component / full).max(-1.0));
        }
        defaults
    }

    /// For colours and weights, which are shares even where an exporter forgets to say so.
    pub fn into_shares(self) -> Self {
        let is_whole: bool = self.kind != Scalar::F32 && matches!(self.data, Data::Stored { .. });
        Self { full: if is_whole { Some(self.kind.full()) } else { self.full }, ..self }
    }

    fn item_bytes(&self) -> usize {
        self.width * self.kind.size()
    }

    /// Without its data.
    fn declared(asset: &'a Asset, index: usize) -> Result<(&'a schema::Accessor, Self)> {
        let declared: &schema::Accessor = asset.item(&asset.document.accessors, index, "accessor")?;
        let kind: Scalar = scalar(asset, declared.component_type)?;
        let width: usize = match declared.shape.as_str() {
            "SCALAR" => 1,
            "VEC2" => 2,
            "VEC3" => 3,
            "VEC4" => 4,
            "MAT4" => 16,
            other => return Err(asset.damaged(format_args!("accessor {index} has the type {other:?}"))),
        };
        let full: Option<f64> = (declared.normalized && kind != Scalar::F32).then(|| kind.full());
        let data: Data = Data::Stored { bytes: &[], stride: 0 };
        Ok((declared, Self { count: declared.count, width, kind, full, data, changed: Vec::new(), changes: &[] }))
    }
}

fn scalar(asset: &Asset, code: u32) -> Result<Scalar> {
    const KINDS: [Scalar; 7] =
        [Scalar::I8, Scalar::U8, Scalar::I16, Scalar::U16, Scalar::I32, Scalar::U32, Scalar::F32];
    let kind: Option<&Scalar> = KINDS.get(code.wrapping_sub(5120) as usize);
    kind.copied().ok_or_else(|| asset.damaged(format_args!("an accessor has the component type {code}")))
}
