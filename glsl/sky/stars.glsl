// Stars: each face of a cube round the eye is a grid, with a star in some of its cells.
#include "hash.glsl"

// Half the side of that cube, in cells.
const float STAR_CELLS = 40.5;

struct Star {
    vec3 direction;
    vec3 color;
    float radius;  // as an angle
};

// `magnitude` and `hue` are from 0 to 1.
Star star_toward(vec3 direction, float magnitude, float hue) {
    float bright = magnitude * magnitude * magnitude * magnitude;
    vec3 tint = mix(vec3(1.0, 0.8, 0.6), vec3(0.65, 0.8, 1.0), hue);
    return Star(direction, tint * (0.3 * magnitude + 1.6 * bright * bright), 0.0009 + 0.0011 * bright);
}

// The star in the cell of a place on the cube. `share` is how many cells have one; the others' are black.
Star star_at(vec3 place, vec3 is_face, float share) {
    vec4 chance = random4(ivec3(floor(place)));
    vec3 direction = normalize(mix(floor(place) + 0.2 + 0.6 * chance.xyz, place, is_face));
    return star_toward(direction, max(1.0 - chance.w / share, 0.0), fract(16.0 * chance.x));
}

// The starlight from a direction. `pixel` is the angle that a pixel covers.
vec3 stars(vec3 direction, float share, float pixel) {
    vec3 size = abs(direction);
    Star star = star_at(direction * STAR_CELLS / max(size.x, max(size.y, size.z)), step(max(size.yzx, size.zxy), size), share);
    // A star is never drawn smaller than a pixel, only dimmer, so it does not flicker.
    float radius = clamp(1.3 * pixel, star.radius, 0.004);
    vec3 offset = direction - star.direction;
    float disc = max(1.0 - dot(offset, offset) / (radius * radius), 0.0) * star.radius / radius;
    return star.color * disc * disc;
}
