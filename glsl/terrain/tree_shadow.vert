#version 330 core
// A tree's shadow on level ground, on a map of the whole terrain: a wedge that points away from the light.
#include "light.glsl"

uniform float land_size;

layout(location = 0) in vec3 foot;
layout(location = 1) in vec2 traits;  // height, and a shade from 0 to 1

void main() {
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    vec3 to_light = toward_light(foot);
    vec2 away = -normalize(to_light.xz + 1e-4);
    // A low sun's shadows would run on through the hills.
    float stretch = clamp(length(to_light.xz) / max(to_light.y, 1e-3), 0.3, 3.5);
    float along = 1.0 - corner.y;
    vec2 shift = away * mix(-0.15, stretch, along) + vec2(-away.y, away.x) * (corner.x - 0.5) * mix(0.46, 0.06, along);
    gl_Position = vec4(2.0 * (foot.xz + traits.x * shift) / land_size, 0.0, 1.0);
}
