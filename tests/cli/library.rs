//! The library draws what the command draws.

use mirrorpool::{Renderer, Scene};

use crate::cli_fixture::CliFixture;

#[test]
fn renderers_that_take_turns_draw_what_the_command_draws() {
    let place = CliFixture::new();
    let expected = place.render("bar.toml --size 64x36 --time 0.5 --set camera.fov=60");
    let mut scene = Scene::open(place.path("bar.toml")).unwrap();
    scene.set("camera.fov", "60").unwrap();
    let [mut first, mut second] = [(); 2].map(|()| Renderer::new().unwrap());
    assert!(first.render(&scene, 0.5, 64, 36).unwrap() == expected);
    assert!(second.render(&scene, 0.5, 64, 36).unwrap() == expected);
    drop(first);
    assert!(second.render(&scene, f64::NAN, 64, 36).is_err() && second.render(&scene, 0.5, 0, 36).is_err());
    assert!(second.render(&scene, 0.5, 64, 36).unwrap() == expected);
}
