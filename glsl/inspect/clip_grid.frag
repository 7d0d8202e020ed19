#version 330 core
// A clip plane, as translucent squares whose lines are about a pixel wide.
uniform float opacity;

in vec2 uv;
out vec4 pixel;

void main() {
    vec2 pixels_to_line = abs(fract(uv + 0.5) - 0.5) / max(fwidth(uv), 1e-6);
    float line = 1.0 - min(min(pixels_to_line.x, pixels_to_line.y), 1.0);
    pixel = opacity * mix(vec4(0.01, 0.04, 0.08, 0.3), vec4(0.25, 0.65, 0.9, 0.9), line);
}
