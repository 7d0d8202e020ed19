#version 330 core
// Cuts a tree out of its rectangle.
#include "color.glsl"

uniform sampler2D conifer;

in vec2 uv;
in vec3 shine;
in vec4 fog;
out vec4 pixel;

void main() {
    vec4 texel = texture(conifer, uv);
#ifdef CUTOUT
    if (texel.a < 0.4) discard;
    float coverage = 1.0;
#else
    // With several samples a pixel, alpha chooses how many of them are covered.
    float coverage = smoothstep(0.1, 0.7, texel.a);
#endif
    pixel = vec4(mix(decode(texel.rgb) * shine, fog.rgb, fog.a), coverage);
}
