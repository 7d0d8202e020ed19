//! Mesa hands out OpenGL 4.5 when asked for 3.3, and lets old GLSL through. These checks do not.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::*;
use crate::render::core::embedded_files;

/// Every glow function that the project calls. Add one only if it is in the OpenGL 3.3 core specification.
const CORE_3_3: &str = "
    active_texture attach_shader bind_buffer bind_buffer_base bind_framebuffer bind_texture bind_vertex_array
    blend_equation blend_func blit_framebuffer buffer_data_u8_slice buffer_sub_data_u8_slice check_framebuffer_status clear
    clear_buffer_f32_slice clear_color color_mask compile_shader create_buffer create_framebuffer create_program
    create_shader create_texture create_vertex_array delete_buffer delete_framebuffer delete_program delete_shader
    delete_texture delete_vertex_array depth_func depth_mask depth_range_f64 disable draw_arrays draw_buffer
    draw_elements draw_elements_instanced
    enable enable_vertex_attrib_array finish framebuffer_texture_2d front_face generate_mipmap
    get_parameter_framebuffer get_parameter_i32 get_parameter_string get_program_info_log get_program_link_status
    get_shader_compile_status get_shader_info_log get_tex_image get_uniform_block_index get_uniform_location
    link_program pixel_store_i32 polygon_mode polygon_offset read_buffer scissor shader_source stencil_func
    stencil_op tex_image_2d tex_image_2d_multisample tex_parameter_f32_slice tex_parameter_i32 uniform_1_f32
    uniform_1_i32 uniform_2_f32_slice uniform_3_f32_slice uniform_4_f32_slice uniform_block_binding
    begin_transform_feedback end_transform_feedback transform_feedback_varyings
    uniform_matrix_3_f32_slice uniform_matrix_4_f32_slice use_program vertex_attrib_pointer_f32 viewport";
/// Calls that only read the state or count objects, for the inspector and the tests.
const CORE_3_3_QUERIES: &str = "
    get_active_uniform get_active_uniforms get_active_uniform_block_name get_error get_parameter_bool_array
    get_program_parameter_i32 is_buffer is_enabled is_framebuffer is_program is_shader is_texture
    supported_extensions begin_query create_query delete_query end_query get_query_parameter_u32
    get_parameter_i32_slice read_pixels stencil_mask";
/// Methods of our own types that share a name with one of glow's.
const OURS: &str = "version";

/// Gone from the core profile, added after 3.30, or reserved by a later version.
const FORBIDDEN_GLSL: &str = "
    attribute varying texture1D texture2D texture3D textureCube texture2DLod shadow2D gl_FragColor gl_FragData
    extension binding textureGather textureQueryLod textureQueryLevels fma bitfieldExtract
    sample patch subroutine precise buffer shared";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { rust_files(&path) } else { vec![path] }).collect()
}

/// A glow call is an unsafe method call, so this reads all that the files which may use `unsafe` call on a context.
#[test]
fn only_core_3_3_functions_are_called() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = ["gl", "render"].map(|folder| rust_files(&source.join(folder))).concat();
    let code = |file: &PathBuf| -> String {
        let text = fs::read_to_string(file).unwrap();
        text.lines().filter(|line| !line.trim().starts_with("//")).map(str::trim).collect()
    };
    let all_code: String = files.iter().map(code).collect();
    let mut calls = 0;
    for (file, code) in files.iter().map(|file| (file, code(file))).filter(|(_, code)| code.contains("HasContext;")) {
        // Within `impl Gl`, the context is `self`.
        let receivers = ["gl.", "gl().", "functions.", if code.contains("impl Gl {") { "self." } else { "gl." }];
        for (start, receiver) in receivers.iter().flat_map(|receiver| code.match_indices(receiver)) {
            let rest = &code[start + receiver.len()..];
            let name = words(rest).next().unwrap();
            let is_call = rest.strip_prefix(name).is_some_and(|rest| rest.starts_with('(') || rest.starts_with("::<"));
            let is_ours = name == "clone" || all_code.contains(&format!("fn {name}("));
            let is_core = [CORE_3_3, CORE_3_3_QUERIES, OURS].into_iter().flat_map(words).any(|known| known == name);
            assert!(!is_call || is_ours || is_core, "{}: {name}", file.display());
            calls += usize::from(is_call && is_core);
        }
    }
    assert!(calls > 200, "{calls}");
}

#[test]
fn shaders_keep_to_glsl_3_30_core() {
    for (name, text) in embedded_files() {
        assert_eq!(embedded_files().filter(|(other, _)| *other == name).count(), 1, "{name} is in two folders");
        let is_included = name.ends_with(".glsl") && !text.contains("#ifdef VERTEX");
        assert!(text.is_ascii() && is_included != text.starts_with("#version 330 core\n"), "{name}");
        for word in text.lines().flat_map(|line| words(line.split('"').next().unwrap().split("//").next().unwrap())) {
            assert!(words(FORBIDDEN_GLSL).all(|forbidden| forbidden != word), "{name}: {word}");
        }
    }
}

/// Khronos's reference compiler holds shaders to the letter of the specification.
#[test]
fn the_reference_compiler_accepts_every_variant_that_the_presets_use() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    rig.size = [32, 18];
    let variations = [&[][..], &[("loop", "4"), ("sky.hour", "23"), ("render.samples", "1")]];
    for name in Scene::presets() {
        variations.iter().for_each(|changes| drop(rig.draw(&with(&preset(name), changes))));
    }
    rig.draw(&with(&preset("ripple"), &[("photo.water.arrows", "0.5,0.8,0.6,0.8"), ("photo.water.rain", "1")]));
    let extras = [("objects.center.parallax", "true"), ("objects.ball.shading", "sphere-map"), ("blur.radius", "4")];
    rig.show(&with(&with(&preset("mirror"), &extras), &[("edges.strength", "1")]), None, Buffer::ClipPlane);
    let variants = rig.pipeline.shader_variants();
    assert!(variants.len() > 50);
    for stages in variants {
        let files = ["a.vert", "a.frag"].map(|name| folder.path().join(name));
        files.iter().zip(&stages).for_each(|(file, text)| fs::write(file, text).unwrap());
        let checked = Command::new("glslangValidator").arg("-l").args(files).output().expect("glslangValidator");
        assert!(checked.status.success(), "{}\n{}", String::from_utf8_lossy(&checked.stdout), &stages[1][..400]);
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic = "no variant of this shader declares the uniform `strenght`"]
fn a_misspelt_uniform_fails_in_a_debug_build() {
    use crate::render::core::{Gpu, Shader, Switches};
    static EDGES: Shader = Shader("screen.vert", "edges.frag");
    let context = Headless::new().unwrap();
    let program = Gpu::new(context.gl()).unwrap().program(&EDGES, Switches::none()).unwrap();
    program.set("strength", 1.0).set("strenght", 1.0);
}

/// Mesa has 32 texture units, and OpenGL 3.3 promises 16. In tests, linking a program that needs more panics.
#[test]
fn a_material_with_every_map_is_drawn_with_16_texture_units() {
    let folder = tempfile::tempdir().unwrap();
    let map = serde_json::json!({ "index": 0 });
    let material = serde_json::json!({
        "pbrMetallicRoughness": { "baseColorTexture": map, "metallicRoughnessTexture": map },
        "normalTexture": map, "occlusionTexture": { "index": 0, "texCoord": 1 },
        "emissiveTexture": map, "emissiveFactor": [0.1, 0.1, 0.1],
        "extensions": {
            "KHR_materials_transmission": { "transmissionFactor": 0.5, "transmissionTexture": map },
            "KHR_materials_volume": { "thicknessFactor": 0.1, "thicknessTexture": map },
            "KHR_materials_specular": { "specularTexture": map, "specularColorTexture": map },
            "KHR_materials_sheen": { "sheenColorFactor": [1, 1, 1], "sheenColorTexture": map, "sheenRoughnessTexture": map },
            "KHR_materials_clearcoat": {
                "clearcoatFactor": 1, "clearcoatTexture": map, "clearcoatRoughnessTexture": map, "clearcoatNormalTexture": map
            },
        },
    });
    let square = super::pbr::square(&folder, material, &RgbaImage::from_pixel(1, 1, image::Rgba([255; 4])));
    let model = square.objects.get("center").unwrap().model.as_ref().unwrap().to_str().unwrap();
    let scene = with(
        &preset("lake"),
        &[
            ("objects.center.model", model),
            ("objects.center.shading", "pbr"),
            ("objects.veil.alpha", "0.5"),
            ("lights.key.kind", "spot"),
        ],
    );
    let [roomy, tight] = [32, 16].map(|units| {
        let mut rig = Rig::new();
        rig.pipeline = Pipeline::new(&rig.context.gl().with_texture_units(units)).unwrap();
        rig.draw(&scene)
    });
    assert!(difference(&roomy, &tight) < 0.5);
}
