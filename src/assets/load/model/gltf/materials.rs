//! From glTF's materials to the mesh's.

use super::geometry::Style;
use super::schema::{self, MaterialExtensions, TextureInfo};
use super::textures::{Textures, uv_set};
use crate::assets::load::model::PLAIN_SPECULAR;
use crate::assets::model::mesh::{AlphaMode, Map, Material, Pbr, Reflectance, Volume};
use crate::scene::linear_to_srgb;

/// The textures that a material draws with, each with whether its alpha counts.
pub fn textures_of(material: &schema::Material) -> Vec<(&TextureInfo, bool)> {
    let MaterialExtensions { unlit, specular, clearcoat, sheen, transmission, volume, gloss, .. } =
        &material.extensions;
    let all: [(&Option<TextureInfo>, bool); _] = [
        (base_color(material).1, ["MASK", "BLEND"].contains(&material.alpha_mode.as_str())),
        (roughness_texture(material), gloss.is_some()),
        (&material.normal_texture, false),
        (&material.occlusion_texture, false),
        (&material.emissive_texture, false),
        (&clearcoat.clearcoat_texture, false),
        (&clearcoat.clearcoat_roughness_texture, false),
        (&clearcoat.clearcoat_normal_texture, false),
        (&sheen.sheen_color_texture, false),
        (&sheen.sheen_roughness_texture, true),
        (&specular.specular_texture, true),
        (&specular.specular_color_texture, false),
        (&transmission.transmission_texture, false),
        (&volume.thickness_texture, false),
    ];
    let drawn = all.into_iter().take(if unlit.is_some() { 1 } else { usize::MAX });
    drawn.filter_map(|(info, has_alpha)| Some((info.as_ref()?, has_alpha))).collect()
}

/// The sets of texture coordinates that a material is drawn with: of those that it names, the first two.
pub fn uv_sets(material: &schema::Material) -> (usize, Option<usize>) {
    let mut sets = textures_of(material).into_iter().map(|(info, _)| uv_set(info));
    let first: usize = sets.next().unwrap_or(0);
    sets.find(|set| *set != first).map_or((first, None), |other| (first.min(other), Some(first.max(other))))
}

/// What a material has that is not drawn.
pub fn losses(material: &schema::Material) -> impl Iterator<Item = &'static str> {
    let (first, second) = uv_sets(material);
    let is_third = |info: &TextureInfo| uv_set(info) != first && Some(uv_set(info)) != second;
    let has_third: bool = textures_of(material).iter().any(|(info, _)| is_third(info));
    has_third.then_some("maps on a third set of texture coordinates").into_iter()
}

/// A primitive that names no material takes the object's own metal and roughness. `unit` is the mesh's, in the file's.
pub fn material(declared: Option<&schema::Material>, style: Style, textures: &Textures, unit: f32) -> Material {
    let plain: Material = Material { specular: PLAIN_SPECULAR, is_faceted: style.is_faceted, ..Material::default() };
    let Some(declared) = declared else { return plain };
    let ([red, green, blue, alpha], color_texture) = base_color(declared);
    let texture: Option<Map> = textures.map(declared, color_texture);
    let alpha_varies =
        || style.has_vertex_alpha || texture.iter().any(|map| map.picture.pixels().any(|texel| texel[3] < 255));
    let (alpha_mode, opacity): (AlphaMode, f32) = match declared.alpha_mode.as_str() {
        "MASK" if share(alpha) < declared.alpha_cutoff => (AlphaMode::Opaque, 0.0),
        "MASK" if declared.alpha_cutoff > 0.0 && alpha_varies() => {
            (AlphaMode::Mask { cutoff: declared.alpha_cutoff / share(alpha) }, 1.0)
        }
        "BLEND" => (if alpha_varies() { AlphaMode::Blend } else { AlphaMode::Opaque }, share(alpha)),
        _ => (AlphaMode::Opaque, 1.0),
    };
    let emissive_map: Option<Map> = textures.map(declared, &declared.emissive_texture);
    // Without the map that says where, all of it would glow.
    let is_dark: bool =
        declared.emissive_texture.is_some() && emissive_map.is_none() || declared.extensions.unlit.is_some();
    let glow: f32 = if is_dark { 0.0 } else { declared.extensions.emission.emissive_strength.clamp(0.0, 1e4) };
    Material {
        diffuse: [red, green, blue].map(|channel| linear_to_srgb(share(channel)).min(1.0)),
        emissive: declared.emissive_factor.map(|channel| linear_to_srgb(share(channel) * glow)),
        emissive_map,
        opacity,
        texture,
        normal_map: textures.map(declared, &declared.normal_texture),
        double_sided: declared.double_sided,
        is_unlit: declared.extensions.unlit.is_some(),
        pbr: Some(pbr(declared, textures, unit).into()),
        ..plain
    }
    .with_alpha(alpha_mode)
}

fn pbr(declared: &schema::Material, textures: &Textures, unit: f32) -> Pbr {
    let MaterialExtensions { refraction, specular, clearcoat, sheen, transmission, volume, gloss, .. } =
        &declared.extensions;
    let roughness_map: Option<Map> = textures.map(declared, roughness_texture(declared));
    let (reflectance, roughness): (Reflectance, f32) = match gloss {
        Some(gloss) => (Reflectance::Specular(gloss.specular_factor.map(share)), 1.0 - gloss.glossiness_factor),
        None => {
            let head_on: f32 = Reflectance::head_on(refraction.ior.clamp(0.0, 100.0));
            let dielectric: [f32; 3] = specular.specular_color_factor.map(|tint| share(head_on * tint));
            // Without the map that says where, all of it would be metal.
            let is_map_lost: bool = roughness_texture(declared).is_some() && roughness_map.is_none();
            let metallic: f32 = if is_map_lost { 0.0 } else { share(declared.base.metallic_factor) };
            let strength: f32 = share(specular.specular_factor);
            (Reflectance::Metallic { metallic, dielectric, strength }, declared.base.roughness_factor)
        }
    };
    Pbr {
        reflectance,
        roughness: share(roughness),
        roughness_map,
        occlusion_map: textures.map(declared, &declared.occlusion_texture),
        clearcoat: share(clearcoat.clearcoat_factor),
        clearcoat_roughness: share(clearcoat.clearcoat_roughness_factor),
        clearcoat_map: textures.map(declared, &clearcoat.clearcoat_texture),
        clearcoat_roughness_map: textures.map(declared, &clearcoat.clearcoat_roughness_texture),
        clearcoat_normal_map: textures.map(declared, &clearcoat.clearcoat_normal_texture),
        sheen_roughness_map: textures.map(declared, &sheen.sheen_roughness_texture),
        specular_map: textures.map(declared, &specular.specular_texture),
        specular_color_map: textures.map(declared, &specular.specular_color_texture),
        sheen: sheen.sheen_color_factor.map(share),
        sheen_roughness: share(sheen.sheen_roughness_factor),
        sheen_map: textures.map(declared, &sheen.sheen_color_texture),
        transmission: share(transmission.transmission_factor),
        transmission_map: textures.map(declared, &transmission.transmission_texture),
        thickness_map: textures.map(declared, &volume.thickness_texture),
        volume: (volume.thickness_factor > 0.0).then(|| Volume {
            ior: refraction.ior.clamp(1.0, 4.0),
            thickness: (volume.thickness_factor / unit).min(2.0),
            absorption: volume
                .attenuation_color
                .map(|passed| -passed.clamp(1e-4, 1.0).ln() * unit / volume.attenuation_distance.max(1e-6 * unit)),
        }),
    }
}

fn base_color(material: &schema::Material) -> ([f32; 4], &Option<TextureInfo>) {
    let plain = (material.base.base_color_factor, &material.base.base_color_texture);
    material.extensions.gloss.as_ref().map_or(plain, |gloss| (gloss.diffuse_factor, &gloss.diffuse_texture))
}

fn roughness_texture(material: &schema::Material) -> &Option<TextureInfo> {
    let plain: &Option<TextureInfo> = &material.base.metallic_roughness_texture;
    material.extensions.gloss.as_ref().map_or(plain, |gloss| &gloss.specular_glossiness_texture)
}

fn share(factor: f32) -> f32 {
    if factor > 0.0 { factor.min(1.0) } else { 0.0 }
}
