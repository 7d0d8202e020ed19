#version 330 core
// Lifts a patch of the water into waves.
#include "fog.glsl"
#include "lod_grid.glsl"
#include "project.glsl"
#include "waves.glsl"

uniform float level;

out vec3 position;
out vec2 grid_place;
out vec4 fog;
flat out float unclouded;  // the share of the light that clouds let through

void main() {
    grid_place = patch_vertex();
    // Far away the grid is too coarse to hold a wave. There only the normals carry it.
    float cell = patch_distance(grid_place) / (grid_cells * split_distance);
    position = vec3(grid_place.x, level, grid_place.y) + wave_shift(grid_place, cell);
    fog = fog_at(position);
#ifdef SKY_DAY
    vec3 to_light = light.place.xyz;
    unclouded = 1.0 - clouds_at(sky_plane_hit(view.eye, to_clouds(to_light), cloud_plane(view.eye, to_light)), to_light).a;
#else
    unclouded = 1.0;
#endif
    project(position);
}
