// A sum of waves on a photo's water, and how their slope shifts the photo and lights it.
#include "water_plane.glsl"

uniform mat4 waves[5];  // for four waves each: cycles a unit to the right, and away; phases; lengths
uniform float strength, light, glints;

// Two parabolas, which are as good as a sine here and cheaper.
vec4 swing(vec4 cycles) {
    vec4 t = 2.0 * fract(cycles) - 1.0;
    return 4.0 * t * (1.0 - abs(t));
}

// Adds four waves to a slope.
vec2 with_waves(vec2 slope, Spot spot, mat4 four) {
    vec4 right = four[0], away = four[1], phase = four[2], lengths = four[3];
    vec4 cycles = right * spot.place.x + away * spot.place.y;
    // A wave fades where pixels cannot hold it, and where it would look like grain or like jelly.
    vec4 per_pixel = abs(cycles) * spot.pixel.y + abs(right) * spot.pixel.x;
    vec4 fineness = per_pixel * (plane.w / plane.z * mix(0.012, 0.04, spot.nearness));
    vec4 weight = clamp(1.6 - 4.0 * per_pixel, 0.0, 1.0) * fineness / (1.0 + fineness * fineness);
    // The longer waves come first and bend the crests of the shorter, so that no pattern shows.
    vec4 steepness = weight * lengths * swing(cycles + phase + 0.09 * slope.y);
    return slope + vec2(dot(steepness, right), dot(steepness, away));
}

vec2 ripple_slope(Spot spot) {
    vec2 slope = with_waves(with_waves(vec2(0.0), spot, waves[0]), spot, waves[1]);
    return 1.1 * with_waves(with_waves(with_waves(slope, spot, waves[2]), spot, waves[3]), spot, waves[4]);
}

// In photo heights.
vec2 shift_by(vec2 slope, Spot spot) {
    return slope * vec2(0.005, 0.0032) * (0.25 + 0.75 * spot.nearness);
}

vec3 sunlit(vec3 water, vec2 slope) {
    // Only a slope that faces straight away catches the sun, and only where the photo says that there is some.
    float glint = smoothstep(0.9, 1.4, slope.y) * max(1.0 - 14.0 * abs(slope.x), 0.0);
    glint *= smoothstep(0.5, 0.9, max(water.r, max(water.g, water.b)));
    return lit(water, light * slope.y) * (1.0 + 0.6 * glints * glint) + 0.3 * glints * glint;
}
