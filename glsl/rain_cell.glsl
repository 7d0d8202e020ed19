// The window is a grid with one drop a cell. A drop appears, holds and swells, slides fast down a
// wiggling path, and dries. Lengths are in pixels, with y up.
#include "hash.glsl"

uniform vec2 picture_size;
uniform vec2 cell_size;
uniform int columns;
uniform int layer;
uniform float amount;
uniform vec3 rain_clock;  // lives so far, the share of the current one, and after how many they repeat
uniform vec2 sliding;     // the share of a life that a slide takes, and of the drops that slide

const float SLIDE_START = 0.35;

struct Drop {
    vec2 start;
    float travel;  // the length of its whole slide
    float slid;    // the share of that which is done
    float radius;  // at its fullest; 0 in a cell without a drop
    float life;    // from 0 to 1
    vec3 wiggle;   // the path's amplitude, phase and angular frequency
};

Drop drop_in(int index) {
    ivec2 cell = ivec2(index % columns - columns / 2, index / columns);
    // Each column is shifted, and each cell has its own phase, so that no grid shows.
    float shift = random4(ivec3(cell.x, -1, layer)).x;
    float time = rain_clock.y + random4(ivec3(cell, layer)).x;
    int life_number = int(mod(rain_clock.x + floor(time), rain_clock.z));
    vec4 chance = random4(ivec3(cell, layer + 8 * life_number + 8));
    vec4 more = random4(ivec3(cell, layer + 8 * life_number + 12));
    vec2 corner = (vec2(cell) - vec2(0.0, shift)) * cell_size + vec2(0.5 * picture_size.x, 0.0);

    Drop drop;
    drop.life = fract(time);
    drop.radius = chance.w < amount ? cell_size.x * (0.11 + 0.09 * chance.z) : 0.0;
    drop.start = corner + cell_size * vec2(0.2 + 0.6 * chance.x, 0.98 - 0.35 * chance.y);
    drop.travel = (drop.start.y - corner.y) * (0.65 + 0.33 * more.x);
    drop.slid = more.w < sliding.y ? smoothstep(0.0, sliding.x, drop.life - SLIDE_START) : 0.0;
    // The nearer the middle of its cell, the more room it has to wiggle.
    float room = cell_size.x * (0.33 - 0.6 * abs(chance.x - 0.5));
    drop.wiggle = vec3(0.45 * room, 6.283 * more.y, (0.8 + more.z) * drop.travel / cell_size.x);
    return drop;
}

// Which corner of its rectangle this vertex is, from -1 to 1. Six vertices make one.
vec2 rectangle_corner() {
    int vertex = gl_VertexID % 6;
    return vec2((0x16 >> vertex) & 1, (0x34 >> vertex) & 1) * 2.0 - 1.0;
}

vec4 clip_position(vec2 pixel) {
    return vec4(2.0 * pixel / picture_size - 1.0, 0.0, 1.0);
}
