#version 330 core
// A mirror's rectangle, as a strip of four corners.
#include "project.glsl"

uniform mat4 model;  // from the square y = 0, from -1 to 1
uniform vec2 repeats;

out vec3 position;
out vec2 uv;

void main() {
    vec2 corner = vec2(gl_VertexID >> 1, gl_VertexID & 1);
    position = (model * vec4(2.0 * corner.x - 1.0, 0.0, 2.0 * corner.y - 1.0, 1.0)).xyz;
    uv = corner * repeats;
    project(position);
}
