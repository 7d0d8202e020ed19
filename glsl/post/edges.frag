#version 330 core
// Mixes the picture with its edges, found in each channel.
uniform sampler2D picture;
uniform vec2 texel;
uniform float strength;

in vec2 uv;
out vec4 pixel;

vec4 at(float x, float y) {
    return textureLod(picture, uv + vec2(x, y) * texel, 0.0);
}

// The length of the gradient, by Sobel's kernel [-1 0 1; -2 0 2; -1 0 1] and the same turned.
vec4 sobel() {
    vec4 rising = at(1.0, 1.0) - at(-1.0, -1.0);
    vec4 falling = at(1.0, -1.0) - at(-1.0, 1.0);
    vec4 across = rising + falling + 2.0 * (at(1.0, 0.0) - at(-1.0, 0.0));
    vec4 up = rising - falling + 2.0 * (at(0.0, 1.0) - at(0.0, -1.0));
    return sqrt(across * across + up * up);
}

void main() {
    vec4 edges = min(sobel() * max(strength, 1.0), 1.0);
    vec4 here = at(0.0, 0.0);
    pixel = mix(here, vec4(edges.rgb, max(here.a, edges.a)), min(strength, 1.0));
}
