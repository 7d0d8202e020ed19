#version 330 core
// Places a mesh in the world.
#include "color.glsl"
#include "project.glsl"

uniform mat4 model;
uniform mat3 normal_matrix;

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;

out vec3 position;
SAMPLED out vec3 smooth_normal;
out vec2 uv;
out vec3 vertex_color;

void main() {
    position = (model * vec4(mesh_position, 1.0)).xyz;
    smooth_normal = normal_matrix * mesh_normal;
    uv = mesh_uv;
    vertex_color = decode(mesh_color.rgb);
    project(position);
}
