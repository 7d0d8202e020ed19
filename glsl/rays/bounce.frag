#version 330 core
// Follows one ray from each pixel, spread as a matt surface takes in light, to find what its neighbours shed on it.
// Alpha is the share of the sky's weak lights that gets there. Their shadows are blurred with the rays, so no edges show.
#include "follow.glsl"
#include "screen.glsl"

out vec4 pixel;

void main() {
    Surface here = unpacked(surface_texel(gl_FragCoord.xy));
    vec3 outward = normalize(2.0 * here.color - 1.0);
    vec3 spiral = spiral_point();
    vec3 direction = tilted(outward, sqrt(1.0 - spiral.x), spiral.yz);
    vec3 position = position_of(here, outward);
#ifdef SKY_SHADOW
    // Smooth metal has no use for it.
    float limit = here.amount < 1.0 || here.roughness > 0.4 ? EMPTY : 0.0;
#else
    // Without shadows, a neighbour hides none of the sky, and so adds no light in its place.
    float limit = 0.0;
#endif
    vec4 met = follow(lifted(position, outward), direction, 1.0, limit, 1);
    // The shadow maps hold no land and no tint of glass, so what those take from the sky is counted here.
    pixel.rgb = met.rgb - (was_stopped ? 0.0 : met.a) * min(sky_light(direction, 1.0), BRIGHTEST_BOUNCE);
    ivec2 corner = ivec2(gl_FragCoord.xy) & 1;
    pixel.a = weak_visibility(position, outward, corner.x + 2 * corner.y, (SKY_LIGHTS - STRONG_LIGHTS) / 4);
}
