//! The menu's short cuts, and pointing at the outside view.

use nalgebra_glm::vec2;

use super::*;
use crate::app::session::Demonstration;
use crate::render::Buffer;
use crate::scene::Mistake;

#[test]
fn a_mistake_that_the_scene_cannot_make_opens_one_that_can_and_escape_mends_it() {
    let mut session = unsaved("[objects.a]");
    act(&mut session, Action::Demonstrate(Demonstration::Mistake(Mistake::Winding)));
    assert_eq!(
        (session.document.origin.name.as_str(), session.document.scene.render.mistake),
        ("mirror", Mistake::Winding)
    );
    assert!(session.caption().unwrap().text.contains("glFrontFace"));

    session.split_against_right(true);
    act(&mut session, Action::Demonstrate(Demonstration::Mistake(Mistake::CubeFov)));
    assert_eq!(session.comparison.as_ref().unwrap().pair.values, ["cube-fov", "none"]);
    [Action::Escape, Action::Escape].into_iter().for_each(|action| act(&mut session, action));
    assert!(session.comparison.is_none() && session.caption().is_none());
}

#[test]
fn a_drag_orbits_the_outside_view_unless_it_starts_on_the_real_picture() {
    let mut session = unsaved("[objects.a]");
    act(&mut session, Action::Show(Buffer::Outside));
    let mut moved_by_drag = |from: nalgebra_glm::Vec2| {
        let before = session.document.scene.clone();
        act(&mut session, Action::Grab(from));
        act(&mut session, Action::Drag { from, to: from + vec2(9.0, 0.0) });
        (session.document.scene.inspect != before.inspect, session.document.scene.camera != before.camera)
    };
    assert_eq!([vec2(150.0, 60.0), vec2(20.0, 15.0)].map(&mut moved_by_drag), [(true, false), (false, true)]);
}

#[test]
fn a_click_chooses_the_pixel_whose_story_is_told() {
    let mut session = unsaved("[objects.a]");
    [Action::Show(Buffer::Pixel), Action::Click(vec2(100.0, 75.0))].into_iter().for_each(|it| act(&mut session, it));
    assert_eq!((session.document.scene.inspect.pixel, session.selected()), (Some([0.5, 0.75]), None));
}
