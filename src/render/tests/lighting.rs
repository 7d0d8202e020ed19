//! Phong's terms, fog and normal maps, against values worked out by hand.

use image::Rgba;

use super::*;

/// A wall in the plane z = 0, seen head on, with no ambient light.
fn wall(keys: &str) -> Settings {
    scene(&format!(
        "camera = {{ position = [0, 0, 5], target = [0, 0, 0] }}
         light = {{ ambient = '#000000', position = [0, 0, 1000] }}
         render.shadows = false
         {keys}"
    ))
}

/// A square of a material, in files that last as long as the result.
fn square(material: &str) -> (tempfile::TempDir, Settings) {
    let folder = tempfile::tempdir().unwrap();
    let corners = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1";
    let model = folder.path().join("square.obj");
    std::fs::write(&model, format!("mtllib square.mtl\n{corners}\nusemtl a\nf 1/1 2/2 3/3 4/4\n")).unwrap();
    std::fs::write(folder.path().join("square.mtl"), format!("newmtl a\n{material}\n")).unwrap();
    // It leans 36.87 degrees towards +u.
    RgbaImage::from_pixel(4, 4, Rgba([204, 128, 230, 255])).save(folder.path().join("normals.png")).unwrap();
    (folder, wall(&format!("objects.a.model = '{}'", model.display())))
}

fn red_when_lit_from(rig: &mut Rig, scene: &Settings, degrees: f32) -> u8 {
    let (x, z) = degrees.to_radians().sin_cos();
    rig.color_at(&with(scene, &[("light.position", &format!("[{}, 0, {}]", 1e4 * x, 1e4 * z))]), [0.0; 3])[0]
}

/// The linear value of 0.5 in an MTL file.
const GREY: f32 = 0.214;

#[test]
fn diffuse_light_follows_lambert_s_cosine() {
    let (mut rig, (_files, scene)) = (Rig::new(), square("Kd 0.5 0.5 0.5\nKs 0 0 0"));
    for degrees in [0.0_f32, 40.0, 60.0, 80.0, 110.0] {
        let wanted = level(GREY * degrees.to_radians().cos().max(0.0));
        assert!(red_when_lit_from(&mut rig, &scene, degrees).abs_diff(wanted) <= 1, "{degrees}");
    }
}

#[test]
fn a_highlight_is_the_cosine_to_the_mirror_direction_raised_to_the_shininess() {
    let (mut rig, (_files, scene)) = (Rig::new(), square("Kd 0 0 0\nKs 0.5 0.5 0.5\nNs 10"));
    for degrees in [0.0_f32, 15.0, 30.0] {
        let wanted = level(GREY * degrees.to_radians().cos().powi(10));
        assert!(red_when_lit_from(&mut rig, &scene, degrees).abs_diff(wanted) <= 2, "{degrees}");
    }
}

#[test]
fn a_normal_map_turns_the_surface_by_the_angle_that_it_holds() {
    let (mut rig, (_files, scene)) = (Rig::new(), square("Kd 0.5 0.5 0.5\nKs 0 0 0\nnorm normals.png"));
    for degrees in [-30.0_f32, 0.0, 36.87, 70.0] {
        let wanted = level(GREY * (degrees - 36.87).to_radians().cos());
        assert!(red_when_lit_from(&mut rig, &scene, degrees).abs_diff(wanted) <= 2, "{degrees}");
    }
}

#[test]
fn fog_grows_evenly_from_its_start_to_its_end() {
    let mut rig = Rig::new();
    let scene = wall("sky.color = '#000000'\nobjects.a = { shape = 'cube', position = [0, 0, -1], shading = 'unlit' }");
    for (start, end, share) in [("6", "9", 0.0), ("4", "8", 0.25), ("0", "10", 0.5), ("1", "5", 1.0)] {
        let left = level(1.0 - share);
        let seen = rig.color_at(&with(&scene, &[("fog.start", start), ("fog.end", end)]), [0.0; 3]);
        assert_near(seen, [left, left, left, 255], 1);
    }
}

#[test]
fn detail_is_a_setting_of_its_own() {
    let mut rig = Rig::new();
    let mut triangles = |samples: &str, detail: &str| -> u64 {
        let scene = with(&preset("landscape"), &[("render.samples", samples), ("render.detail", detail)]);
        rig.steps(&scene).iter().filter(|step| step.name != "resolve").map(|step| step.triangles).sum()
    };
    let (draft, full) = (triangles("1", "auto"), triangles("4", "auto"));
    assert!(draft < full);
    assert_eq!([triangles("4", "draft"), triangles("1", "full")], [draft, full]);
}

#[test]
fn depth_kept_as_float_gives_the_same_shadows() {
    for name in ["studio", "lake", "pool"] {
        let [fixed, float] = [false, true].map(|is_float| {
            crate::gl::KEEPS_DEPTH_AS_FLOAT.set(is_float);
            Rig::new().draw(&preset(name))
        });
        assert!(difference(&fixed, &float) < 0.01, "{name}");
    }
}
