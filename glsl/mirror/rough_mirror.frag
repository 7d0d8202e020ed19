#version 330 core
// A rough mirror's reflection: sharp where things touch the pane, and blurred more with distance.
#include "view.glsl"

uniform sampler2D sharp;
uniform sampler2D soft;
uniform sampler2D softest;
uniform sampler2D closeness;

out vec4 pixel;

void main() {
    vec2 uv = gl_FragCoord.xy / view.size;
    // The field was blurred, which halves it at an outline.
    float blur = 2.0 - 2.0 * min(1.25 * texture(closeness, uv).r, 1.0);
    vec4 near = mix(texelFetch(sharp, ivec2(gl_FragCoord.xy), 0), texture(soft, uv), min(blur, 1.0));
    pixel = mix(near, texture(softest, uv), max(blur - 1.0, 0.0));
}
