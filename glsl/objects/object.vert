#version 330 core
// Places a mesh in the world.
#include "color.glsl"
#include "project.glsl"

uniform mat4 model;
uniform mat3 normal_matrix;
uniform float box_repeats;  // above 0, pictures are laid on as on a box, this often to a unit

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec3 mesh_normal;
layout(location = 2) in vec2 mesh_uv;
layout(location = 3) in vec4 mesh_color;
layout(location = 4) in vec2 mesh_second_uv;
layout(location = 5) in vec4 mesh_tangent;

out vec3 position;
SAMPLED out vec3 smooth_normal;
centroid out vec3 covered_clip;  // x, y and w
out vec2 uv;
out vec2 second_uv;
out vec4 vertex_color;
out vec4 tangent;

// The place from the object's middle, along the two of its axes that the surface faces least.
vec2 box_uv() {
    mat3 axes = mat3(model);
    vec3 place = mesh_position * vec3(length(axes[0]), length(axes[1]), length(axes[2]));
    vec3 facing = abs(mesh_normal);
    return box_repeats * (facing.y >= max(facing.x, facing.z) ? place.xz : facing.x > facing.z ? place.zy : place.xy);
}

void main() {
    position = (model * vec4(mesh_position, 1.0)).xyz;
    smooth_normal = normal_matrix * mesh_normal;
    uv = box_repeats > 0.0 ? box_uv() : mesh_uv;
    second_uv = mesh_second_uv;
    vertex_color = vec4(decode(mesh_color.rgb), mesh_color.a);
#ifdef TANGENTS
    // A mirrored object has a frame of the other hand.
    tangent = vec4(mat3(model) * mesh_tangent.xyz, mesh_tangent.w * sign(determinant(mat3(model))));
#else
    tangent = vec4(0.0);
#endif
    project(position);
    covered_clip = gl_Position.xyw;
#ifdef TWO_SIDED
    // Of two faces in one place, the one that faces the eye is meant: the other counts as 0.03% farther.
    gl_Position.z += 3e-4 * (gl_Position.w - gl_Position.z) * step(0.0, dot(smooth_normal, position - view.eye));
#endif
}
