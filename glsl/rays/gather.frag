#version 330 core
// Puts a rough surface's 16 rays together, as the mean of a 4 x 4 block. Drawn again, it melts their 16 pictures into one.
#include "screen.glsl"

uniform sampler2D followed;
uniform bool is_matt;  // or else the rays are spread by the surface's roughness
uniform bool is_second;

out vec4 pixel;

void main() {
    Surface here = unpacked(surface_texel(gl_FragCoord.xy));
    float roughness = is_matt ? 1.0 : here.roughness;
    float blur = smoothstep(0.09, 0.2, roughness);
    // Even a mirror's rays are blurred by half a pixel, which is their anti-aliasing.
    float spacing = 0.3 + blur * min(roughness * roughness * view.size.y / 20.0, 3.5);
    int count = !is_matt && roughness >= ROUGHEST_TRACED ? 1 : is_second ? 3 : blur > 0.0 ? 4 : 1;
    pixel = mean_around(followed, here, count, is_second ? -spacing : -2.0, is_second ? spacing : 1.0);
    if (!is_second) pixel = mix(texelFetch(followed, ivec2(gl_FragCoord.xy), 0), pixel, blur);
}
