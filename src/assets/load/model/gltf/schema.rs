//! The parts of glTF 2.0's JSON that are drawn, with the specification's defaults. No index in it is trusted.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

/// Declares JSON objects whose members may all be absent.
macro_rules! objects {
    ($($name:ident { $($field:ident $(as $key:literal)?: $type:ty $(= $default:expr)?,)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub struct $name {
            $($(#[serde(rename = $key)])? pub $field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: objects!(@default $($default)?),)* }
            }
        }
    )*};
    (@default $default:expr) => { $default };
    (@default) => { Default::default() };
}

/// From a name such as `POSITION` to an accessor.
pub type Attributes = BTreeMap<String, usize>;
// The format uses OpenGL's codes.
pub const TRIANGLES: u32 = 4;
pub const TRIANGLE_STRIP: u32 = 5;
pub const TRIANGLE_FAN: u32 = 6;
pub const NEAREST: u32 = 9728;
pub const LINEAR: u32 = 9729;
pub const CLAMP_TO_EDGE: u32 = 33071;
pub const MIRRORED_REPEAT: u32 = 33648;
/// The default of an index that must be given.
const ABSENT: usize = usize::MAX;

objects! {
    Document {
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: Option<usize>,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        skins: Vec<Skin>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        samplers: Vec<Sampler>,
        images: Vec<Image>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<BufferView>,
        buffers: Vec<Buffer>,
        animations: Vec<Animation>,
        cameras: Vec<Camera>,
        extensions: DocumentExtensions,
    }
    DocumentExtensions {
        lamps as "KHR_lights_punctual": Lights,
        variants as "KHR_materials_variants": Variants,
    }
    Variants { variants: Vec<Variant>, }
    Variant { name: String, }

    Animation { name: String, channels: Vec<Channel>, samplers: Vec<AnimationSampler>, }
    Channel { sampler: usize = ABSENT, target: ChannelTarget, }
    ChannelTarget { node: Option<usize>, path: String, }
    AnimationSampler { input: usize = ABSENT, output: usize = ABSENT, interpolation: Option<String>, }

    Camera { name: String, perspective: Option<Perspective>, }
    Perspective { yfov: f32 = 0.8, }
    Lights { lights: Vec<Light>, }
    Light { kind as "type": String, color: [f32; 3] = [1.0; 3], intensity: f32 = 1.0, range: f32, spot: Spot, }
    Spot { inner_cone_angle: f32, outer_cone_angle: f32 = std::f32::consts::FRAC_PI_4, }

    Scene { nodes: Vec<usize>, }
    Node {
        name: String,
        camera: Option<usize>,
        children: Vec<usize>,
        matrix: Option<[f64; 16]>,
        translation: [f64; 3],
        rotation: [f64; 4] = [0.0, 0.0, 0.0, 1.0],
        scale: [f64; 3] = [1.0; 3],
        mesh: Option<usize>,
        skin: Option<usize>,
        weights: Option<Vec<f64>>,
        extensions: NodeExtensions,
    }
    NodeExtensions {
        instancing as "EXT_mesh_gpu_instancing": Option<Instancing>,
        visibility as "KHR_node_visibility": Visibility,
        lamp as "KHR_lights_punctual": NodeLight,
    }
    NodeLight { light: Option<usize>, }
    Visibility { visible: bool = true, }
    Instancing { attributes: Attributes, }
    Skin { joints: Vec<usize>, inverse_bind_matrices: Option<usize>, }

    Mesh { primitives: Vec<Primitive>, weights: Vec<f64>, }
    Primitive {
        attributes: Attributes,
        indices: Option<usize>,
        material: Option<usize>,
        mode: u32 = TRIANGLES,
        targets: Vec<Attributes>,
        extensions: PrimitiveExtensions,
    }
    PrimitiveExtensions {
        draco as "KHR_draco_mesh_compression": Option<Draco>,
        variants as "KHR_materials_variants": Mappings,
    }
    Mappings { mappings: Vec<Mapping>, }
    Mapping { material: usize = ABSENT, variants: Vec<usize>, }
    Draco { buffer_view: usize = ABSENT, attributes: Attributes, }

    Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        shape as "type": String,
        sparse: Option<Sparse>,
    }
    Sparse { count: usize, indices: SparsePart, values: SparsePart, }
    SparsePart { buffer_view: usize = ABSENT, byte_offset: usize, component_type: u32, }
    BufferView {
        buffer: usize = ABSENT,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        extensions: ViewExtensions,
    }
    ViewExtensions {
        meshopt as "EXT_meshopt_compression": Option<Meshopt>,
        ratified_meshopt as "KHR_meshopt_compression": Option<Meshopt>,
    }
    Meshopt {
        buffer: usize = ABSENT,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: Option<String>,
    }
    Buffer { uri: Option<String>, }

    Material {
        base as "pbrMetallicRoughness": MetallicRoughness,
        normal_texture: Option<TextureInfo>,
        occlusion_texture: Option<TextureInfo>,
        emissive_texture: Option<TextureInfo>,
        emissive_factor: [f32; 3],
        alpha_mode: String,
        alpha_cutoff: f32 = 0.5,
        double_sided: bool,
        extensions: MaterialExtensions,
    }
    MetallicRoughness {
        base_color_factor: [f32; 4] = [1.0; 4],
        base_color_texture: Option<TextureInfo>,
        metallic_factor: f32 = 1.0,
        roughness_factor: f32 = 1.0,
        metallic_roughness_texture: Option<TextureInfo>,
    }
    MaterialExtensions {
        unlit as "KHR_materials_unlit": Option<IgnoredAny>,
        emission as "KHR_materials_emissive_strength": Emission,
        refraction as "KHR_materials_ior": Refraction,
        specular as "KHR_materials_specular": Specular,
        clearcoat as "KHR_materials_clearcoat": Clearcoat,
        sheen as "KHR_materials_sheen": Sheen,
        transmission as "KHR_materials_transmission": Transmission,
        volume as "KHR_materials_volume": Volume,
        gloss as "KHR_materials_pbrSpecularGlossiness": Option<SpecularGlossiness>,
    }
    Emission { emissive_strength: f32 = 1.0, }
    Refraction { ior: f32 = 1.5, }
    Specular {
        specular_factor: f32 = 1.0,
        specular_color_factor: [f32; 3] = [1.0; 3],
        specular_texture: Option<TextureInfo>,
        specular_color_texture: Option<TextureInfo>,
    }
    Clearcoat {
        clearcoat_factor: f32,
        clearcoat_texture: Option<TextureInfo>,
        clearcoat_roughness_factor: f32,
        clearcoat_roughness_texture: Option<TextureInfo>,
        clearcoat_normal_texture: Option<TextureInfo>,
    }
    Sheen {
        sheen_color_factor: [f32; 3],
        sheen_color_texture: Option<TextureInfo>,
        sheen_roughness_factor: f32,
        sheen_roughness_texture: Option<TextureInfo>,
    }
    Transmission { transmission_factor: f32, transmission_texture: Option<TextureInfo>, }
    Volume {
        thickness_factor: f32,
        thickness_texture: Option<TextureInfo>,
        attenuation_distance: f32 = f32::INFINITY,
        attenuation_color: [f32; 3] = [1.0; 3],
    }
    SpecularGlossiness {
        diffuse_factor: [f32; 4] = [1.0; 4],
        diffuse_texture: Option<TextureInfo>,
        specular_factor: [f32; 3] = [1.0; 3],
        glossiness_factor: f32 = 1.0,
        specular_glossiness_texture: Option<TextureInfo>,
    }

    TextureInfo {
        index: usize = ABSENT,
        tex_coord: usize,
        scale: f32 = 1.0,
        strength: f32 = 1.0,
        extensions: TextureInfoExtensions,
    }
    TextureInfoExtensions { transform as "KHR_texture_transform": TextureTransform, }
    TextureTransform { offset: [f32; 2], rotation: f32, scale: [f32; 2] = [1.0; 2], tex_coord: Option<usize>, }
    Texture { sampler: Option<usize>, source: Option<usize>, extensions: TextureExtensions, }
    TextureExtensions { webp as "EXT_texture_webp": TextureSource, }
    TextureSource { source: Option<usize>, }
    Sampler { mag_filter: u32, min_filter: u32, wrap_s: u32, wrap_t: u32, }
    Image { uri: Option<String>, buffer_view: Option<usize>, }
}

/// Those that are read above, and those that hold only metadata.
pub const KNOWN_EXTENSIONS: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// How the names begin of the extensions without which a model keeps its shape and its colours, even if it requires them.
pub const ORNAMENTS: &[&str] =
    &["EXT_lights_", "KHR_animation_", "KHR_interactivity", "KHR_materials_", "KHR_node_", "VRM"];
