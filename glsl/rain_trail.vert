#version 330 core
// A rectangle over the path that each drop has slid down.
#include "rain_cell.glsl"

out vec2 offset;       // from where the drop started
flat out vec4 trail;   // the drop's travel, the share that it has slid, its radius, and how clear the glass still is
flat out vec3 wiggle;

void main() {
    Drop drop = drop_in(gl_VertexID / 6);
    vec2 corner = rectangle_corner();
    trail = vec4(drop.travel, drop.slid, drop.radius, 1.0 - smoothstep(0.7, 1.0, drop.life));
    wiggle = drop.wiggle;
    offset = vec2(corner.x * (drop.wiggle.x + drop.radius + 1.0), 0.5 * (corner.y - 1.0) * drop.slid * drop.travel);
    gl_Position = clip_position(drop.start + offset * step(0.05, drop.radius));
}
