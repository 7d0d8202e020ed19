#version 330 core
// One face of the sky as it lights things, with no limit at white.
#include "panorama.glsl"
#include "sky.glsl"
#include "studio.glsl"

uniform sampler2D radiance;
uniform float exposure;

in vec3 ray;
out vec4 pixel;

void main() {
#if defined(RADIANCE)
    // Four taps, so that a small sun counts the same wherever it falls among the texels.
    vec3 sum = vec3(0.0);
    vec3 across = 0.5 * dFdx(ray);
    vec3 down = 0.5 * dFdy(ray);
    for (int tap = 0; tap < 4; tap++) {
        vec3 direction = normalize(ray + across * (float(tap & 1) - 0.5) + down * (float(tap >> 1) - 0.5));
        sum += panorama_color(radiance, panorama_uv(direction));
    }
    // Half floats end at 65504.
    pixel = vec4(min(0.25 * exposure * sum, 60000.0), 1.0);
#elif defined(SKY_STUDIO)
    pixel = vec4(studio_light(normalize(ray), sky_tint), 1.0);
#else
    pixel = vec4(sky_color(view.eye, normalize(ray)), 1.0);
#endif
}
