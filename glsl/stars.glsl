// Stars: a grid of cubes in space, `cells` to the unit, with a star in some of those that the unit
// sphere passes through. `pixel` is the angle that one pixel covers.
#include "hash.glsl"

vec3 stars(vec3 direction, float cells, float share, float pixel) {
    vec3 cell = floor(direction * cells);
    vec4 chance = random4(ivec3(cell));
    vec3 offset = direction * cells - (cell + 0.35 + 0.3 * chance.xyz);
    // A star is never drawn smaller than a pixel, only dimmer, so it does not flicker.
    float size = 0.0009 * cells;
    float radius = clamp(1.2 * pixel * cells, size, 0.35);
    float disc = max(1.0 - dot(offset, offset) / (radius * radius), 0.0);
    float magnitude = max(1.0 - chance.w / share, 0.0);
    vec3 tint = mix(vec3(1.0, 0.8, 0.6), vec3(0.65, 0.8, 1.0), chance.x);
    return tint * (disc * disc * (0.15 + 3.0 * magnitude * magnitude) * min(8.0 * magnitude, 1.0) * size / radius);
}
