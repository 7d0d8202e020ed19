//! A sky that never changes, space, the nebula or a panorama, put once into a cube map of display values.

use std::rc::Rc;

use glow::HasContext;
use nalgebra_glm::{Mat3, Vec3};

use crate::assets::generate;
use crate::error::Result;
use crate::gl::{Format, Layout, Target};
use crate::render::context::FrameContext;
use crate::render::core::{Alpha, Recipe, Shader, Slot, Switches, switches, upload_picture};
use crate::render::view::{Kind, View};
use crate::scene::SkyKind;

static PANORAMA: Shader = Shader("sky.vert", "panorama.frag");
static SPACE: Shader = Shader("sky.vert", "space.frag");
static CUBE_COPY: Shader = Shader("sky.vert", "cube_copy.frag");

switches! {
    /// The target holds light, not display values.
    pub LINEAR,
}

const SKY: Slot = Slot::new("sky");
const UNTURNED: Slot = Slot::new("unturned sky");

const MAX_PANORAMA_SIDE: u32 = 2048;
const SPACE_SIDE: u32 = 640;

/// The cube map and what it was made from, if the scene has such a sky. A photo stands in for a panorama.
pub fn bake(frame: &FrameContext) -> Result<Option<(Rc<Target>, Recipe)>> {
    let FrameContext { scene, assets, .. } = frame;
    let photo = assets.photo(scene);
    match photo.or_else(|| assets.panorama(scene).filter(|_| scene.sky.kind == SkyKind::Image)) {
        Some(picture) => {
            let (exposure, largest) =
                if photo.is_some() { (1.0, 512) } else { (scene.sky.exposure.exp2(), MAX_PANORAMA_SIDE) };
            let side = (picture.width() / 3).clamp(256, largest.min(frame.gl.driver().max_cube_size));
            bake_cube(frame, side, Recipe::new(photo.is_some()).with_numbers(&[exposure]).with_asset(picture), |cube| {
                let texture = upload_picture(frame.gl, picture, Alpha::Premultiplied)?.wrapped(glow::REPEAT);
                let program = frame.program(&PANORAMA, Switches::none())?;
                program
                    .texture("panorama", &texture)
                    .set("exposure", exposure)
                    .set("is_photo", f32::from(photo.is_some()));
                fill_turned_faces(frame, cube, 0, &scene.sky_turn());
                Ok(())
            })
        }
        None if scene.sky.kind == SkyKind::Nebula => {
            let side: u32 = generate::NEBULA.width();
            bake_cube(frame, side, Recipe::new("nebula"), |cube| {
                let faces = generate::NEBULA.chunks(generate::NEBULA.len() / 6);
                let spare =
                    (scene.sky.rotation != 0.0).then(|| frame.target(UNTURNED, Layout::cube(Format::Rgba8, side)));
                let unturned: Option<Rc<Target>> = spare.transpose()?;
                (0..)
                    .zip(faces)
                    .for_each(|(face, texels)| unturned.as_deref().unwrap_or(cube).color().fill(face, 0, texels));
                if let Some(unturned) = unturned {
                    frame
                        .program(&CUBE_COPY, Switches::none())?
                        .texture("cube", unturned.color())
                        .set("least_alpha", 0.0);
                    fill_turned_faces(frame, cube, 0, &scene.sky_turn());
                }
                Ok(())
            })
        }
        None if scene.sky.kind == SkyKind::Space => bake_cube(frame, SPACE_SIDE, Recipe::new("space"), |cube| {
            frame.program(&SPACE, Switches::none()).map(|_| fill_faces(frame, cube, 0))
        }),
        None => Ok(None),
    }
}

/// Fills the view. An sRGB target stores display values too, so it needs no decoding and no encoding.
pub fn draw(frame: &FrameContext, view: &View, cube: &Target, switches: Switches) -> Result<()> {
    unsafe { frame.gl.disable(glow::FRAMEBUFFER_SRGB) };
    let program = frame.program(&CUBE_COPY, switches | LINEAR.when(frame.scene.is_tone_mapped()))?;
    program.texture("cube", cube.color()).set("least_alpha", 1.0);
    cube.color().with_only_level(mip_level(cube, view) as u32, || frame.fill());
    Ok(())
}

/// The level whose texels are about as large as the view's pixels.
pub fn mip_level(cube: &Target, view: &View) -> f32 {
    (cube.layout.size[0] as f32 / 2.0 / view.focal).log2().round().clamp(0.0, (cube.layout.levels - 1) as f32)
}

fn bake_cube(
    frame: &FrameContext,
    side: u32,
    recipe: Recipe,
    draw: impl FnOnce(&Target) -> Result<()>,
) -> Result<Option<(Rc<Target>, Recipe)>> {
    let recipe: Recipe = recipe.with(frame.scene.sky.rotation.to_bits());
    let layout = Layout::cube(Format::Rgba8, side).with_mipmaps();
    // Not `glGenerateMipmap`: Mesa compiles its shader for that anew at every launch.
    let with_mipmaps = |cube: &Rc<Target>| -> Result<()> {
        draw(cube)?;
        frame.program(&CUBE_COPY, Switches::none())?.texture("cube", cube.color()).set("least_alpha", 0.0);
        for level in 1..layout.levels {
            cube.color().with_only_level(level - 1, || fill_faces(frame, cube, level));
        }
        Ok(())
    };
    Ok(Some((frame.baked(SKY, layout, recipe.clone(), with_mipmaps)?, recipe)))
}

pub fn fill_faces(frame: &FrameContext, cube: &Target, level: u32) {
    fill_turned_faces(frame, cube, level, &Mat3::identity());
}

/// Turns what the bound program shows along each ray.
pub fn fill_turned_faces(frame: &FrameContext, cube: &Target, level: u32, turn: &Mat3) {
    for face in 0..6 {
        cube.bind_image(face, level);
        frame.look_through(
            &View::cube_face(Kind::Main, Vec3::zeros(), face, cube.layout.size[0], [1.0, 2.0]).with_turned_sky(turn),
        );
        frame.fill();
    }
}
