#version 330 core
// Mixes the picture with its edges, found in each channel.
#include "landscape.glsl"

uniform sampler2D picture;
uniform vec2 pace;
uniform float strength;

in vec2 uv;
out vec4 pixel;

void main() {
    vec4 edges = min(sobel(picture, uv, pace) * max(strength, 1.0), 1.0);
    vec4 here = textureLod(picture, uv, 0.0);
    pixel = mix(here, vec4(edges.rgb, max(here.a, edges.a)), min(strength, 1.0));
}
