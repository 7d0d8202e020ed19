#version 330 core
// Lifts a patch of the water into waves.
#include "fog.glsl"
#include "lod_grid.glsl"
#include "project.glsl"
#include "waves.glsl"

uniform float level;

out vec3 position;
out vec2 at_rest;
out vec4 fog;
flat out float unclouded;  // the share of the light that clouds let through

void main() {
    at_rest = patch_vertex();
    // Far away the grid is too coarse to hold a wave. There only the normals carry it.
    float cell = patch_distance(at_rest) / (patch_rule.x * patch_rule.y);
    position = vec3(at_rest.x, level, at_rest.y) + wave_shift(at_rest, cell);
    fog = fog_at(position);
#ifdef SKY_DAY
    unclouded = past_clouds(light.place.xyz);
#else
    unclouded = 1.0;
#endif
    project(position);
}
