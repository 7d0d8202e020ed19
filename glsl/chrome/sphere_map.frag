#version 330 core
// Draws the sky into the disc of a sphere map.
#include "sky.glsl"
#include "sphere_map.glsl"

uniform mat3 to_eye;

in vec2 uv;
out vec4 pixel;

void main() {
    // A margin round the disc keeps the black corners from being filtered in.
    float inside = step(distance(uv, vec2(0.5)), 0.51);
    pixel = vec4(inside * sky_color(view.eye, sphere_map_ray(uv) * to_eye), 1.0);
}
