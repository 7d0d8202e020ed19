//! A sky that never changes, the nebula or a panorama, put once into a cube map of display values.

use glow::HasContext;
use nalgebra_glm::Vec3;

use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::render::core::{Alpha, Painter, Recipe, Shader, Slot, Switches, switches, upload_picture};
use crate::render::view::{Kind, View};
use crate::scene::SkyKind;

static PANORAMA: Shader = Shader("sky.vert", "panorama.frag");
static CUBE_COPY: Shader = Shader("sky.vert", "cube_copy.frag");

switches!(OPAQUE);

pub const SKY: Slot = Slot::new("sky");

const MAX_PANORAMA_SIDE: u32 = 2048;

/// Draws the cube map, if the scene has such a sky and it has changed. A photo stands in for a panorama.
pub fn bake(painter: &Painter) -> Result<()> {
    let Painter { scene, assets, .. } = painter;
    let photo = assets.photo(scene);
    match photo.or_else(|| assets.panorama(scene).filter(|_| scene.sky.kind == SkyKind::Image)) {
        Some(picture) => {
            let (exposure, largest) =
                if photo.is_some() { (1.0, 512) } else { (scene.sky.exposure.exp2(), MAX_PANORAMA_SIDE) };
            let side = (picture.width() / 3).clamp(256, largest.min(painter.gl.driver().max_cube_size));
            bake_cube(
                painter,
                side,
                Recipe::new(photo.is_some()).with_numbers(&[exposure]).with_asset(picture),
                |cube| {
                    let texture = upload_picture(painter.gl, picture, Alpha::Premultiplied)?.wrapped(glow::REPEAT);
                    let program = painter.program(&PANORAMA, Switches::none())?;
                    program
                        .texture("panorama", &texture)
                        .set("exposure", exposure)
                        .set("is_photo", f32::from(photo.is_some()));
                    fill_faces(painter, cube, 0);
                    Ok(())
                },
            )
        }
        None if scene.sky.kind == SkyKind::Nebula => {
            let side: u32 = generate::NEBULA.width();
            bake_cube(painter, side, Recipe::new("nebula"), |cube| {
                let faces = generate::NEBULA.chunks(generate::NEBULA.len() / 6);
                (0..).zip(faces).for_each(|(face, texels)| cube.color().fill(face, 0, texels));
                Ok(())
            })
        }
        None => Ok(()),
    }
}

/// Fills the view with no decoding and no encoding, since the target stores display values too.
pub fn draw_as_stored(painter: &Painter, view: &View, cube: &Target, decoding: Switches) -> Result<()> {
    unsafe { painter.gl.disable(glow::FRAMEBUFFER_SRGB) };
    painter.program(&CUBE_COPY, OPAQUE | decoding)?.texture("cube", cube.color());
    cube.color().with_only_level(mip_level(cube, view) as u32, || painter.fill());
    Ok(())
}

/// The level whose texels are about as large as the view's pixels.
pub fn mip_level(cube: &Target, view: &View) -> f32 {
    (cube.layout.size[0] as f32 / 2.0 / view.focal).log2().round().clamp(0.0, (cube.layout.levels - 1) as f32)
}

fn bake_cube(painter: &Painter, side: u32, recipe: Recipe, draw: impl FnOnce(&Target) -> Result<()>) -> Result<()> {
    let layout = Layout::cube(Format::Rgba8, side).with_mipmaps();
    // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
    let with_mipmaps = |cube: &Target| {
        draw(cube)?;
        painter.program(&CUBE_COPY, Switches::none())?.texture("cube", cube.color());
        for level in 1..layout.levels {
            cube.color().with_only_level(level - 1, || fill_faces(painter, cube, level));
        }
        Ok(())
    };
    painter.baked(SKY, layout, recipe, with_mipmaps).map(drop)
}

pub fn fill_faces(painter: &Painter, cube: &Target, level: u32) {
    for face in 0..6 {
        cube.bind_image(face, level);
        painter.look_through(&View::cube_face(Kind::Main, Vec3::zeros(), face, cube.layout.size[0], [1.0, 2.0]));
        painter.fill();
    }
}
