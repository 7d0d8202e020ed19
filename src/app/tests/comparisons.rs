//! The split view teaches nothing if its two sides look alike.

use crate::app::session::offered_pairs;
use crate::{Renderer, Scene};

#[test]
fn each_offered_comparison_makes_a_plain_difference_in_a_preset() {
    let mut renderer = Renderer::new().unwrap();
    let mut shown = Vec::new();
    for name in ["mirror", "hall", "lake", "photo", "rain"] {
        let scene = Scene::preset(name).unwrap().settings;
        for (label, pair) in offered_pairs(&scene) {
            if !shown.contains(&label) {
                let side = |side| Scene { settings: pair.scene(side, &scene).unwrap() };
                let [left, right] = [0, 1].map(|index| renderer.render(&side(index), 2.0, 320, 180).unwrap());
                let changed = left.iter().zip(right.iter()).filter(|(one, other)| one.abs_diff(**other) > 10).count();
                assert!(changed > left.len() / 200, "{name}: {label} changes {changed} of {} values", left.len());
                shown.push(label);
            }
        }
    }
    assert!(shown.len() > 10);
}
