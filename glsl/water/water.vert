#version 330 core
// Lifts a patch of the water into waves.
#include "fog.glsl"
#include "lod_grid.glsl"
#include "project.glsl"
#include "waves.glsl"

uniform float level;

out vec3 position;
out vec4 fog;

void main() {
    vec2 place = patch_vertex();
    // Far away the grid is too coarse to hold a wave. There only the normals carry it.
    float cell = patch_distance(place) / (patch_rule.x * patch_rule.y);
    position = vec3(place.x, level + wave_height(place) * (1.0 - smoothstep(1.2, 2.4, cell * wave.y)), place.y);
    fog = fog_at(position);
    project(position);
}
