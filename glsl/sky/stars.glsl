// Stars: each face of a cube round the eye is a grid, with a star in some of its cells.
// `share` is how many of them have one, and `pixel` is the angle that a pixel covers.
#include "hash.glsl"

vec3 stars(vec3 direction, float share, float pixel) {
    const float CELLS = 40.5;
    vec3 size = abs(direction);
    vec3 is_face = step(max(size.yzx, size.zxy), size);
    vec3 place = direction * CELLS / max(size.x, max(size.y, size.z));
    vec4 chance = random4(ivec3(floor(place)));
    vec3 offset = direction - normalize(mix(floor(place) + 0.2 + 0.6 * chance.xyz, place, is_face));
    // A star is never drawn smaller than a pixel, only dimmer, so it does not flicker.
    float magnitude = max(1.0 - chance.w / share, 0.0);
    float bright = magnitude * magnitude * magnitude * magnitude;
    float wanted = 0.0009 + 0.0011 * bright;
    float radius = clamp(1.3 * pixel, wanted, 0.004);
    float disc = max(1.0 - dot(offset, offset) / (radius * radius), 0.0) * wanted / radius;
    vec3 tint = mix(vec3(1.0, 0.8, 0.6), vec3(0.65, 0.8, 1.0), fract(16.0 * chance.x));
    return tint * disc * disc * (0.3 * magnitude + 1.6 * bright * bright);
}
