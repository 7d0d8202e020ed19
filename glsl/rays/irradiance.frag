#version 330 core
// The light on a matt surface, as a factor on what the open sky would give: what its shadows let through, and what the
// neighbours shed. Alpha is the share of the sky's light that gets there.
#include "environment.glsl"
#include "screen.glsl"
#include "sky_shadow.glsl"

uniform sampler2D followed;

out vec4 pixel;

void main() {
    Surface here = unpacked(surface_texel(gl_FragCoord.xy));
    vec4 blurred = mean_around(followed, here, 3, -4.0, 4.0);
    vec3 outward = normalize(2.0 * here.color - 1.0);
    vec3 open = sky_visibility(position_of(here, outward), here.normal, outward, blurred.a, STRONG_LIGHTS);
    vec3 sky = sky_light(here.normal, 1.0);
    pixel = vec4((max(sky * open + blurred.rgb, 0.0) + DARKEST_SKY) / (sky + DARKEST_SKY), brightness(open));
}
