#version 330 core
// Darkens a pane under an object.
#include "border.glsl"

uniform sampler2D shade;
uniform mat4 to_map;
uniform mat4 to_pane;  // whose edges are at -1 and 1
uniform float strength;

in vec3 position;
out vec4 pixel;

void main() {
    vec2 on_pane = step(abs((to_pane * vec4(position, 1.0)).xz), vec2(1.0));
    float hidden = texture(shade, 0.5 + 0.5 * (to_map * vec4(position, 1.0)).xy).r;
    pixel = vec4(0.0, 0.0, 0.0, strength * hidden * on_pane.x * on_pane.y * inside_border());
}
