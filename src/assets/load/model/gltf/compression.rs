//! Draco and meshopt, which their crates decode.

use draco_core::{DecodeLimits, DecoderBuffer, DracoError, Mesh, MeshDecoder};
use meshoptimizer_rs::codec::{self, Mode};
use meshoptimizer_rs::{Error, Workspace};

use super::schema::Meshopt;
use crate::assets::load::model::limits::{MAX_TRIANGLES, STEPS_A_BYTE};

/// Even a buffer of zeros does not shrink further, so a larger claim is false and gets no memory.
const MAX_MESHOPT_RATIO: usize = 2048;

pub fn draco(source: &[u8]) -> Result<Mesh, DracoError> {
    let faces: u64 = (source.len() as u64 * STEPS_A_BYTE).min(MAX_TRIANGLES as u64);
    let limits: DecodeLimits = DecodeLimits::default().with_max_faces(faces).with_max_points(3 * faces);
    let mut mesh: Mesh = Mesh::new();
    MeshDecoder::new().decode(&mut DecoderBuffer::new(source).with_limits(limits), &mut mesh).map(|()| mesh)
}

pub fn meshopt(packed: &Meshopt, source: &[u8]) -> Result<Vec<u8>, Error> {
    let (count, stride, workspace) = (packed.count, packed.byte_stride, &mut Workspace::default());
    if count.saturating_mul(stride) / MAX_MESHOPT_RATIO > source.len() {
        return Err(Error::InvalidStream);
    }
    let mut bytes: Vec<u8> = match Mode::parse(&packed.mode)? {
        Mode::Attributes => codec::decode_vertex_buffer(count, stride, source, workspace),
        Mode::Triangles => codec::decode_index_buffer(count, stride, source, workspace),
        Mode::Indices => codec::decode_index_sequence(count, stride, source, workspace),
    }?;
    match packed.filter.as_deref() {
        None | Some("NONE") => Ok(()),
        Some("OCTAHEDRAL") => codec::decode_filter_oct(&mut bytes, count, stride, workspace),
        Some("QUATERNION") => codec::decode_filter_quat(&mut bytes, count, stride, workspace),
        Some("EXPONENTIAL") => codec::decode_filter_exp(&mut bytes, count, stride, workspace),
        Some("COLOR") => codec::decode_filter_color(&mut bytes, count, stride, workspace),
        Some(_) => Err(Error::InvalidParameter),
    }?;
    Ok(bytes)
}
