//! Made-up rivers, on a grid of 100 by 100.

use image::{GrayImage, Luma};
use nalgebra_glm::{Vec2, vec2};

use super::*;
use crate::assets::Mask;

fn mask(is_wet: impl Fn(Vec2) -> bool) -> Mask {
    Mask::new(
        GrayImage::from_fn(400, 400, |x, y| Luma([255 * u8::from(is_wet(vec2(x as f32, y as f32) / 4.0))])).into(),
    )
}

#[test]
fn each_tail_has_its_arrow_s_velocity_and_the_water_between_them_a_blend() {
    let flow = velocities(&[[0.2, 0.2, 0.3, 0.2], [0.8, 0.8, 0.8, 0.85]], &mask(|_| true), [100; 2]);
    assert!((flow[(20, 20)] - vec2(0.1, 0.0)).norm() < 0.01, "{:?}", flow[(20, 20)]);
    assert!((flow[(80, 80)] - vec2(0.0, 0.05)).norm() < 0.01, "{:?}", flow[(80, 80)]);
    assert!(flow[(52, 52)].min() > 0.03 && flow[(52, 52)].norm() < 0.09, "{:?}", flow[(52, 52)]);
}

#[test]
fn one_arrow_takes_a_river_round_its_bend_at_the_same_speed() {
    let flow = velocities(&[[0.02, 0.7, 0.12, 0.7]], &mask(|at| (60.0..80.0).contains(&at.norm())), [100; 2]);
    for (x, y) in [(35, 60), (50, 50), (60, 35), (68, 15)] {
        let along: Vec2 = 0.1 * vec2(y as f32, -(x as f32)).normalize();
        assert!((flow[(x, y)] - along).norm() < 0.025, "{x} {y}: {:?}", flow[(x, y)]);
    }
}

#[test]
fn the_flow_parts_before_a_rock_and_closes_behind_it() {
    let river = mask(|at| (20.0..80.0).contains(&at.y) && (at - vec2(50.0, 50.0)).norm() > 10.0);
    let flow = velocities(&[[0.05, 0.5, 0.15, 0.5]], &river, [100; 2]);
    for ((x, y), down) in [((41, 41), -1.0), ((41, 58), 1.0), ((58, 41), 1.0), ((58, 58), -1.0)] {
        assert!(flow[(x, y)].x > 0.05 && flow[(x, y)].y * down > 0.025, "{x} {y}: {:?}", flow[(x, y)]);
    }
}

#[test]
fn water_crosses_a_lip_at_full_speed_and_another_pond_stays_still() {
    let fall = mask(|at| (20.0..50.0).contains(&at.x) && at.y > 20.0 + 0.2 * at.x || at.x > 70.0);
    let flow = velocities(&[[0.35, 0.6, 0.35, 0.7]], &fall, [100; 2]);
    assert!((flow[(35, 28)] - vec2(0.0, 0.1)).norm() < 0.02, "{:?}", flow[(35, 28)]);
    assert_eq!(flow[(72, 60)], Vec2::zeros());
}

#[test]
fn odd_arrows_and_masks_give_finite_velocities() {
    let arrows = [[0.5, 0.5, 0.5, 0.5], [-1.0, -1.0, 2.0, 2.0], [2.0, 2.0, 2.0, -1.0], [1.0, 1.0, 0.0, 1.0]];
    for size in [[1, 1], [1, 160], [160, 1], [30, 30]] {
        for is_wet in [false, true] {
            let mask = Mask::new(GrayImage::from_pixel(3, 2, Luma([255 * u8::from(is_wet)])).into());
            assert!(velocities(&arrows, &mask, size).values.iter().all(|it| it.norm() < 1e3), "{size:?}");
            assert!(padding_offsets(&mask, size).values.iter().flatten().all(|it| it.is_finite()));
        }
    }
}

#[test]
fn land_is_padded_from_the_nearest_water_that_is_clear_of_it() {
    let offsets = padding_offsets(&mask(|at| at.y >= 50.0), [100; 2]);
    assert_eq!([offsets[(30, 40)][2], offsets[(30, 40)][3]], [0.0, 0.12]);
    assert_eq!(offsets[(30, 70)], [0.0; 4]);
}
