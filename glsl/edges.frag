#version 330 core
// Sobel's edge detector, on each channel: the length of the gradient (gx, gy), where
//   gx = [-1 0 1; -2 0 2; -1 0 1] * picture, and gy is the same turned.
uniform sampler2D picture;
uniform vec2 pace;
uniform float strength;

in vec2 uv;
out vec4 pixel;

vec4 at(float x, float y) {
    return textureLod(picture, uv + vec2(x, y) * pace, 0.0);
}

void main() {
    vec4 rising = at(1.0, 1.0) - at(-1.0, -1.0);
    vec4 falling = at(1.0, -1.0) - at(-1.0, 1.0);
    vec4 gx = rising + falling + 2.0 * (at(1.0, 0.0) - at(-1.0, 0.0));
    vec4 gy = rising - falling + 2.0 * (at(0.0, 1.0) - at(0.0, -1.0));
    vec4 edges = min(sqrt(gx * gx + gy * gy) * max(strength, 1.0), 1.0);
    vec4 here = at(0.0, 0.0);
    pixel = mix(here, vec4(edges.rgb, max(here.a, edges.a)), min(strength, 1.0));
}
