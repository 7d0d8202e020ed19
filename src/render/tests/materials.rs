//! What a model's materials do to its picture.

use image::{GrayImage, Luma, Rgb, RgbImage};
use tempfile::TempDir;

use super::*;

/// A square about the z axis with these faces. Its texture coordinates run from -1 to 2.
fn square(material: &str, reach: f32, z: f32, corners: &str) -> String {
    let points = [(-reach, -reach), (reach, -reach), (reach, reach), (-reach, reach)];
    let points = points.map(|(x, y)| format!("v {x} {y} {z}\n")).concat();
    format!("{points}vt -1 -1\nvt 2 -1\nvt 2 2\nvt -1 2\nusemtl {material}\n{corners}\n")
}

const FRONT: &str = "f -4/-4 -3/-3 -2/-2 -1/-1";
const BACK: &str = "f -1/-1 -2/-2 -3/-3 -4/-4";

/// An unlit model on black, seen from +z.
fn model(folder: &TempDir, faces: &[String], library: &str) -> Settings {
    let file = folder.path().join("model.obj");
    std::fs::write(&file, format!("mtllib model.mtl\n{}", faces.concat())).unwrap();
    std::fs::write(file.with_extension("mtl"), library).unwrap();
    scene(&format!(
        "sky.color = '#000000'\ncamera = {{ position = [0, 0, 3], target = [0, 0, 0] }}
         objects.center = {{ model = '{}', shading = 'unlit' }}",
        file.display()
    ))
}

#[test]
fn each_side_of_a_two_sided_sheet_has_its_own_material() {
    let (mut rig, library) = (Rig::new(), "newmtl red\nKd 1 0 0\nnewmtl blue\nKd 0 0 1");
    let bent = "v -1 -1 0\nv 1 -1 0.5\nv 1 1 0\nv -1 1 0.5\nusemtl red\nf 1 2 3 4\nusemtl blue\nf 4 3 2 1\n";
    let cut_otherwise = [square("red", 1.0, 0.0, FRONT), square("blue", 1.0, 0.0, "f -1 -2 -3\nf -1 -3 -4")];
    for faces in [&[square("blue", 1.0, 0.0, BACK), square("red", 1.0, 0.0, FRONT)][..], &[bent.into()], &cut_otherwise]
    {
        let folder = TempDir::new().unwrap();
        let sheet = model(&folder, faces, library);
        for (eye, hidden) in [("[0.7, 0.4, 3]", 2), ("[-0.7, 0.4, -3]", 0)] {
            let picture = rig.draw(&with(&sheet, &[("camera.position", eye)]));
            let middle = image::imageops::crop_imm(&picture, 130, 60, 60, 60).to_image();
            assert!(middle.pixels().all(|pixel| pixel[hidden] == 0 && pixel[2 - hidden] == 255), "{eye}: {faces:?}");
        }
    }
}

#[test]
fn glass_shows_the_glass_behind_it_from_either_side() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let panes = [square("red", 0.5, -0.3, FRONT), square("white", 1.0, 0.3, FRONT), square("white", 1.0, 0.0, FRONT)];
    let glass = model(&folder, &panes, "newmtl red\nKd 1 0 0\nd 0.8\nnewmtl white\nKd 1 1 1\nd 0.25");
    let two_panes = 1.0 - 0.75 * 0.75;
    let (red, rest) = (level(two_panes + 0.8 * (1.0 - two_panes)), level(two_panes));
    assert_near(rig.color_at(&glass, [0.0; 3]), [red, rest, rest, 255], 2);
    let (from_behind, rest) = (with(&glass, &[("camera.position", "[0, 0, -3]")]), level(0.2 * two_panes));
    assert_near(rig.color_at(&from_behind, [0.0; 3]), [red, rest, rest, 255], 2);
}

#[test]
fn hundreds_of_blended_cards_each_show_through_those_before_them() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let cards: Vec<String> =
        (0..300).map(|number| square("a", 1.0, (number * 7 % 300) as f32 / 600.0, FRONT)).collect();
    let stack = model(&folder, &cards, "newmtl a\nKd 1 1 1\nd 0.004");
    let wanted = level(1.0 - 0.996_f32.powi(300));
    let seen = rig.color_at(&with(&stack, &[("render.exposure", "0.001")]), [0.0; 3]);
    assert_near(seen, [wanted, wanted, wanted, 255], 8);
}

#[test]
fn an_opacity_map_gives_the_opacity_of_each_point() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let thirds = GrayImage::from_fn(96, 96, |x, _| Luma([[255, 90, 0][x as usize / 32]]));
    thirds.save(folder.path().join("a.png")).unwrap();
    let library = "newmtl a\nKd 1 1 1\nmap_d -s 0.3333 0.3333 -o 0.3333 0.3333 a.png";
    let window = model(&folder, &[square("a", 1.0, 0.0, FRONT)], library);
    for (x, opacity) in [(-0.67, 1.0), (0.0, 90.0 / 255.0), (0.67, 0.0)] {
        for alpha in [1.0, 0.5] {
            let seen = rig.color_at(&with(&window, &[("objects.center.alpha", &alpha.to_string())]), [x, 0.0, 0.0]);
            assert!(seen[0].abs_diff(level(alpha * opacity)) <= 2, "{seen:?} at {x}");
        }
    }
}

#[test]
fn a_clamped_map_shows_once_and_upright() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    let badge =
        RgbImage::from_fn(32, 32, |x, y| Rgb([255 * u8::from((4..28).contains(&x) && (4..16).contains(&y)); 3]));
    badge.save(folder.path().join("a.png")).unwrap();
    for (clamp, count) in [("on", 1), ("off", 9)] {
        let wall = model(&folder, &[square("a", 1.0, 0.0, FRONT)], &format!("newmtl a\nmap_Kd -clamp {clamp} a.png"));
        let picture = rig.draw(&wall);
        let places = (0..9).map(|tile| [0.667 * (tile % 3 - 1) as f32, 0.667 * (tile / 3 - 1) as f32 + 0.12, 0.0]);
        assert_eq!(places.filter(|&place| picture[rig.pixel(&wall, place)][0] > 200).count(), count);
    }
}

#[test]
fn what_is_emitted_needs_no_light() {
    let (mut rig, folder) = (Rig::new(), TempDir::new().unwrap());
    RgbImage::from_pixel(2, 2, Rgb([51, 204, 0])).save(folder.path().join("a.png")).unwrap();
    for glow in ["Ke 0.2 0.8 0", "Ke 0 0 0\nmap_Ke a.png"] {
        let lamp = model(&folder, &[square("a", 1.0, 0.0, FRONT)], &format!("newmtl a\nKd 0\nKs 0\n{glow}"));
        for shading in ["phong", "unlit"] {
            let lamp = with(&lamp, &[("objects.center.shading", shading), ("light.color", "#000000")]);
            assert_near(rig.color_at(&lamp, [0.0; 3]), [51, 204, 0, 255], 1);
        }
    }
}

#[test]
fn materials_that_share_a_picture_have_mip_levels_for_their_own_cutoffs() {
    use crate::render::core::{Alpha, Gpu};
    let (context, picture) = (Headless::new().unwrap(), RgbaImage::new(4, 4).into());
    let gpu = Gpu::new(context.gl()).unwrap();
    let [low, high, again] =
        [0.25, 0.75, 0.25].map(|cutoff| gpu.mipmapped(&picture, Alpha::Tested(cutoff), glow::LINEAR).unwrap().raw);
    assert!(low != high && low == again);
}
