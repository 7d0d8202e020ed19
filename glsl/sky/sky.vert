#version 330 core
// One triangle that covers the viewport at the far plane, with the view ray of each pixel.
#include "view.glsl"

out vec3 ray;

void main() {
    vec2 corner = vec2((gl_VertexID & 1) * 4 - 1, (gl_VertexID & 2) * 2 - 1);
    ray = mat3(view.to_ray) * vec3(corner, 1.0);
    gl_Position = vec4(corner, 1.0, 1.0);
    // No clip plane cuts the sky. An enabled distance that is left unwritten would be undefined.
    gl_ClipDistance[0] = 1.0;
}
