//! Mesa hands out OpenGL 4.5 when asked for 3.3, and lets old GLSL through. These checks do not.

use std::fs;
use std::path::Path;

use super::super::shader_source::EMBEDDED;

/// Every glow function that the project calls. Add one only if it is in the OpenGL 3.3 core specification.
const CORE_3_3: &str = "
    active_texture attach_shader bind_buffer bind_buffer_base bind_framebuffer bind_texture bind_vertex_array
    blend_equation blend_func blit_framebuffer buffer_data_u8_slice check_framebuffer_status clear
    clear_buffer_f32_slice clear_color color_mask compile_shader create_buffer create_framebuffer create_program
    create_shader create_texture create_vertex_array delete_buffer delete_framebuffer delete_program delete_shader
    delete_texture delete_vertex_array depth_func depth_mask depth_range_f64 disable draw_arrays draw_buffer
    draw_elements enable enable_vertex_attrib_array finish framebuffer_texture_2d front_face generate_mipmap
    get_parameter_framebuffer get_parameter_i32 get_parameter_string get_program_info_log get_program_link_status
    get_shader_compile_status get_shader_info_log get_tex_image get_uniform_block_index get_uniform_location
    link_program pixel_store_i32 polygon_mode polygon_offset read_buffer scissor shader_source stencil_func
    stencil_op tex_image_2d tex_image_2d_multisample tex_parameter_f32_slice tex_parameter_i32 uniform_1_f32
    uniform_1_i32 uniform_2_f32_slice uniform_3_f32_slice uniform_4_f32_slice uniform_block_binding
    uniform_matrix_3_f32_slice uniform_matrix_4_f32_slice use_program vertex_attrib_pointer_f32 viewport";
/// Methods of our own `Gl`.
const OURS: &str = "check clone describe_state driver version";

/// Gone from the core profile, added after 3.30, or reserved by a later version.
const FORBIDDEN_GLSL: &str = "
    attribute varying texture1D texture2D texture3D textureCube texture2DLod shadow2D gl_FragColor gl_FragData
    extension binding textureGather textureQueryLod textureQueryLevels fma bitfieldExtract
    sample patch subroutine precise buffer shared";

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

#[test]
fn only_core_3_3_functions_are_called() {
    let mut calls = 0;
    for folder in ["src/gl", "src/render"] {
        let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        for file in entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let text = fs::read_to_string(&file).unwrap();
            let code: String = text.lines().filter(|line| !line.trim().starts_with("//")).map(str::trim).collect();
            for (start, _) in code.match_indices("gl.") {
                let name = words(&code[start + 3..]).next().unwrap();
                assert!(words(CORE_3_3).chain(words(OURS)).any(|known| known == name), "{}: {name}", file.display());
                calls += 1;
            }
        }
    }
    assert!(calls > 100);
}

#[test]
fn shaders_keep_to_glsl_3_30_core() {
    for file in EMBEDDED.files() {
        let (name, text) = (file.path().display(), file.contents_utf8().unwrap());
        let is_included = file.path().extension().unwrap() == "glsl";
        assert!(text.is_ascii() && is_included != text.starts_with("#version 330 core\n"), "{name}");
        for word in text.lines().flat_map(|line| words(line.split('"').next().unwrap().split("//").next().unwrap())) {
            assert!(words(FORBIDDEN_GLSL).all(|forbidden| forbidden != word), "{name}: {word}");
        }
    }
}
