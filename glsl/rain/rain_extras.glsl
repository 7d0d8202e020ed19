// What the rain has beyond its article: wind, beads that never slide, drops that are not quite round, and their shine.
#include "hash.glsl"

uniform vec2 picture_size;
uniform float slant;       // how far the wind moves a drop to the right, for each pixel that it slides
uniform float trails;
uniform int blobs_a_cell;  // 9, or 1 in the grid of beads

// A place on the glass, once the wind has sheared the whole grid.
vec2 blown(vec2 place) {
    return vec2(place.x + slant * (0.5 * picture_size.y - place.y), place.y);
}

// A drop is turned and not sheared, so that it stays round.
vec2 leaning(vec2 offset) {
    return mat2(1.0, slant, -slant, 1.0) * offset * inversesqrt(1.0 + slant * slant);
}

// A bead gathers where its cell's drop would start, and dries there.
void as_bead(vec2 start, float fullest, float life, vec2 cell_size, out vec2 centre, out float radius, out float tail, out vec2 lopsidedness) {
    vec4 chance = random4(ivec3(start * 64.0 / cell_size.x + 0.5, 0));
    centre = start - vec2(0.0, 0.6 * chance.w * cell_size.y);
    radius = fullest * smoothstep(0.0, 0.03, life) * (1.0 - smoothstep(0.6, 1.0, life)) * (0.45 + 1.3 * chance.z * chance.z);
    tail = 0.1;
    lopsidedness = chance.xy - 0.5;
}

// A place in a drop, in radii, as a place in a round one. Above its centre, a drop is longer and narrower.
vec2 in_unit_disc(vec2 place, float tail, vec2 lopsidedness) {
    float above = max(place.y, 0.0) / (1.0 + tail);
    vec2 disc = vec2(place.x * (1.0 + 0.55 * tail * above), above + min(place.y, 0.0));
    return disc * (1.0 + 0.3 * disc.x * (lopsidedness.x * disc.y + 0.6 * lopsidedness.y) / (0.5 + 0.5 * dot(disc, disc)));
}

// A drop's upper rim mirrors the dark room, light gathers low inside it, and a lamp glints near the top.
vec4 with_highlights(vec4 seen, vec2 disc, float radius) {
#ifdef INSPECT
    return clamp(vec4(0.5 + 0.5 * disc, 1.0, 1.0), 0.0, 1.0);
#else
    float rim = min(dot(disc, disc), 1.0);
    float edge = rim * rim;
    float gathered = smoothstep(0.25, 0.7, rim) * (1.0 - edge) * max(-disc.y, 0.0);
    vec2 from_glint = (disc - vec2(-0.32, 0.48)) * vec2(3.6, 5.2);
    float glint = max(1.0 - dot(from_glint, from_glint), 0.0) * smoothstep(1.0, 5.0, radius);
    float shine = 0.3 * gathered + 0.5 * glint * glint;
    vec3 color = seen.rgb * (1.08 - edge * (0.5 + 0.3 * disc.y)) * (1.0 + 1.5 * gathered) + shine * (1.0 - seen.rgb);
    return clamp(vec4(color, max(seen.a, max(shine, 0.5 * edge))), 0.0, 1.0);
#endif
}

// The film that a drop leaves is a long lens. `side` is from -1 to 1 across it: one side is dark, and one shines.
vec4 with_wet_film(vec4 seen, float side, float trail) {
#ifdef INSPECT
    return vec4(trail);
#else
    float dark = trails * (0.07 + 0.3 * smoothstep(0.05, 0.6, side));
    float shine = 0.22 * trails * smoothstep(0.1, 0.55, -side);
    return vec4(mix(seen.rgb * (1.0 - dark), vec3(seen.a), shine * (0.3 + seen.g)), seen.a) * min(2.5 * trail, 1.0);
#endif
}
