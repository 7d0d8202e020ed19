//! The sky as a few distant lights, cut out of it as in Debevec's median cut (2005).

use nalgebra_glm::{Vec3, vec3};

use crate::render::view::CUBE_FACES;

/// The cells along a side of a face that texels are gathered in before the cut.
const CELLS: usize = 32;

#[derive(Clone, Copy, Default)]
pub struct SkyLight {
    /// Towards it.
    pub direction: Vec3,
    /// Its radiance times the solid angle that it stands for.
    pub color: Vec3,
}

/// At most `count` lights, the strongest first. `radiance` gives a texel of a cube map by its face and its number.
pub fn cut(side: usize, count: usize, radiance: impl Fn(usize, usize) -> Option<Vec3>) -> Vec<SkyLight> {
    // Each cell sums its texels' colours, and their directions weighted by their power.
    let mut cells: Vec<SkyLight> = vec![SkyLight::default(); 6 * CELLS * CELLS];
    for (face, [ahead, up]) in CUBE_FACES.map(|axes| axes.map(Vec3::from)).into_iter().enumerate() {
        let right: Vec3 = ahead.cross(&up);
        for (row, column) in (0..side * side).map(|number| (number / side, number % side)) {
            let Some(color) = radiance(face, row * side + column) else { continue };
            let [x, y] = [column, row].map(|along| (2 * along + 1) as f32 / side as f32 - 1.0);
            let length: f32 = (1.0 + x * x + y * y).sqrt();
            let texel: SkyLight = SkyLight {
                direction: ahead + x * right + y * up,
                color: color * (2.0 / side as f32).powi(2) / length.powi(3),
            };
            let cell: &mut SkyLight = &mut cells[(face * CELLS + row * CELLS / side) * CELLS + column * CELLS / side];
            cell.direction += texel.direction * (power(&texel) / length);
            cell.color += texel.color;
        }
    }
    let lit = |cell: &SkyLight| Some(SkyLight { direction: cell.direction.try_normalize(0.0)?, ..*cell });
    let all: Vec<SkyLight> = cells.iter().filter_map(lit).collect();
    let mut pieces: Vec<(f32, Vec<SkyLight>)> = vec![(spread(&all).sum(), all)];
    while pieces.len() < count {
        pieces.sort_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, widest)) = pieces.pop_if(|(_, piece)| piece.len() > 1) else { break };
        let (axis, middle): (usize, Vec3) = (spread(&widest).imax(), mean_direction(&widest));
        let mut low: Vec<SkyLight> = widest;
        low.sort_by(|a, b| a.direction[axis].total_cmp(&b.direction[axis]));
        let half: usize = low.partition_point(|light| light.direction[axis] < middle[axis]).clamp(1, low.len() - 1);
        let high: Vec<SkyLight> = low.split_off(half);
        pieces.extend([low, high].map(|piece| (spread(&piece).sum() * f32::from(piece.len() > 1), piece)));
    }
    let mut lights: Vec<SkyLight> =
        pieces.iter().filter(|(_, piece)| !piece.is_empty()).map(|(_, piece)| merged(piece)).collect();
    lights.sort_by(|a, b| power(b).total_cmp(&power(a)));
    lights
}

fn power(light: &SkyLight) -> f32 {
    light.color.dot(&vec3(0.2126, 0.7152, 0.0722))
}

fn mean_direction(lights: &[SkyLight]) -> Vec3 {
    let total: f32 = lights.iter().map(power).sum();
    lights.iter().map(|light| light.direction * power(light)).sum::<Vec3>() / total.max(f32::MIN_POSITIVE)
}

/// Along each axis, the power times the variance: what is lost if one light stands for all of these.
fn spread(lights: &[SkyLight]) -> Vec3 {
    let middle: Vec3 = mean_direction(lights);
    lights.iter().map(|light| (light.direction - middle).map(|off| off * off) * power(light)).sum()
}

fn merged(lights: &[SkyLight]) -> SkyLight {
    let direction: Vec3 = mean_direction(lights).try_normalize(1e-9).unwrap_or(Vec3::y());
    SkyLight { direction, color: lights.iter().map(|light| light.color).sum() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lights_hold_all_of_the_sky_and_a_sun_keeps_its_direction() {
        // The middle of the face along +Y holds a sun of four texels.
        let is_sun =
            |face, number: usize| face == 2 && [number / 64, number % 64].iter().all(|at| (31..33).contains(at));
        let lights = cut(64, 48, |face, number| Some(Vec3::repeat(if is_sun(face, number) { 5001.0 } else { 1.0 })));
        let (sky, sun) = (4.0 * std::f32::consts::PI, 5000.0 * (4.0 / 64.0_f32).powi(2));
        assert_eq!(lights.len(), 48);
        assert!((lights.iter().map(power).sum::<f32>() / (sky + sun) - 1.0).abs() < 0.01);
        let near_sun = lights.iter().filter(|light| light.direction.y > 0.998).map(power).sum::<f32>();
        assert!((near_sun / sun - 1.0).abs() < 0.05, "{near_sun} of {sun}");
        assert!(cut(4, 48, |_, _| Some(Vec3::zeros())).is_empty());
    }
}
