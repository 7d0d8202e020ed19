#version 330 core
// A rectangle for each drop and droplet of rain.glsl, so that only the pixels near one pay for it.
// With TRAIL, one over each drop's path. With BEAD, one for each small drop that never slides.
#include "rain_extras.glsl"

uniform int columns;

out vec2 offset;      // from a drop's centre, or from the start of a trail
flat out vec4 shape;  // a drop's centre, radius and tail; a trail's length, share slid, radius and clearness
flat out vec3 quirk;  // the direction in which a drop is out of round; a trail's wiggle

Drop drop_number(int index) {
    return drop_in(ivec2(index % columns - columns / 2, index / columns));
}

void main() {
    // Four vertices make a rectangle from -1 to 1.
    int rectangle = gl_VertexID / 4;
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;

#ifdef TRAIL
    Drop drop = drop_number(rectangle);
    shape = vec4(drop.travel, drop.slid, drop.radius, 1.0 - smoothstep(0.7, 1.0, drop.life));
    quirk = drop.wiggle;
    offset = vec2(corner.x * (drop.wiggle.x + drop.radius + 1.0), 0.5 * (corner.y - 1.0) * drop.slid * drop.travel);
    vec2 place = blown(drop.start + offset * step(0.05, drop.radius));
#else
  #ifdef BEAD
    Drop drop = drop_number(rectangle);
    vec4 chance = random4(ivec3(drop.start * 64.0 / cell_size.x + 0.5, 0));
    float size = smoothstep(0.0, 0.03, drop.life) * (1.0 - smoothstep(0.6, 1.0, drop.life));
    size *= 0.45 + 1.3 * chance.z * chance.z;
    shape = vec4(drop.start - vec2(0.0, 0.6 * chance.w * cell_size.y), drop.radius * size, 0.1);
  #else
    Drop drop = drop_number(rectangle / (DROPLETS + 1));
    int number = rectangle % (DROPLETS + 1);
    vec4 chance = random4(ivec3(drop.wiggle.y * 100.0, number, layer));
    vec3 part = number == DROPLETS ? main_drop(drop) : droplet(drop, number, chance.zw);
    shape = vec4(drop.start + path(drop.wiggle, drop.travel, part.x), drop.radius * part.y, part.z);
  #endif
    shape.xy = blown(shape.xy);
    quirk = chance.xyz - 0.5;
    // A pixel more all round leaves room for the soft edge.
    offset = corner * (1.15 * shape.z * vec2(1.0, corner.y > 0.0 ? 1.0 + shape.w : 1.0) + 1.0) * step(0.05, shape.z);
    vec2 place = shape.xy + leaning(offset);
#endif
    gl_Position = vec4(2.0 * place / picture_size - 1.0, 0.0, 1.0);
}
