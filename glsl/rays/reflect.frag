#version 330 core
// Follows one reflected ray from each pixel. A rough surface scatters them by the GGX distribution.
#include "follow.glsl"
#include "screen.glsl"

uniform bool is_glass;

out vec4 pixel;

void main() {
    Surface here = unpacked(surface_texel(gl_FragCoord.xy));
    vec3 outward = is_glass ? here.normal : normalize(2.0 * here.color - 1.0);
    vec3 spiral = spiral_point();
    float a2 = pow(max(here.roughness - 0.09, 0.0) / 0.91 + 1e-6, 4.0);
    // The distribution's long tail is left out: so few rays would show it as ghosts.
    float share = 0.85 * spiral.x;
    vec3 facet = tilted(here.normal, sqrt((1.0 - share) / (1.0 + (a2 - 1.0) * share)), spiral.yz);
    vec3 reflected = reflect(normalize(ray), facet);
    // No ray goes into its own surface.
    reflected = normalize(reflected + outward * 1.5 * max(0.02 - dot(reflected, outward), 0.0));
    pixel = follow(lifted(position_of(here, outward), outward), reflected, here.roughness, here.roughness < ROUGHEST_TRACED ? EMPTY : 0.0, 3);
}
