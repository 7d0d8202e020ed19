#version 330 core
// Lifts a patch to the height of the ground, and fades the ground's outer edge into the haze.
#include "fog.glsl"
#include "land.glsl"
#include "lod_grid.glsl"
#include "project.glsl"

uniform vec2 sea;  // the level and half the side of water that covers the whole terrain
uniform float overlap;  // pixels by which the ground reaches past the clip plane
uniform float floor_height;  // the ground below is cut off too
uniform float dissolves;  // 1 blends the outer edge into the sky, and 0 fogs it

out vec3 position;
out vec4 fog;
centroid out float opacity;

void main() {
    vec2 place = patch_vertex();
    position = vec3(place.x, ground_height(place), place.y);
    // A sea bed must be gone by the time the water above it thins out.
    float drowned = step(position.y, sea.x) * smoothstep(0.8, 0.92, max(abs(place.x), abs(place.y)) / sea.y);
    float edge = max(max(smoothstep(0.0, 0.7, beyond_edge(place)), drowned), mist(position));
    fog = fog_at(position);
#ifndef UNDERWATER
    fog.rgb = sky_haze(normalize(position - view.eye));
#endif
    opacity = 1.0 - dissolves * edge;
    fog.a = mix(fog.a, 1.0, (1.0 - dissolves) * edge);
    project(position);
    gl_ClipDistance[0] = min(gl_ClipDistance[0] + overlap * distance(position, view.eye) / view.focal, position.y - floor_height);
}
