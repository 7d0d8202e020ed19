// Rain on a window, after "Raining window shader", a portfolio piece for Unity (author unknown), in
// its order: grid, drop, trail, wiggle, lens, layers and fog. Lengths are in pixels, with y up.
// `rain.vert` calls the functions that place the drops, and `rain.frag` those that shade them.
#include "hash.glsl"

uniform sampler2D mips;  // the picture behind the glass
uniform vec2 picture_size;
uniform float amount;
uniform float distortion;
uniform float fog_level;  // the mip level of fogged glass
uniform vec3 rain_clock;  // lives so far, the share of the current one, and after how many they repeat
uniform vec2 sliding;     // the share of a life that a slide takes, and of the drops that slide

// Layers: all of this is drawn three times, over grids of different sizes.
uniform int layer;
uniform vec2 cell_size;

const float SLIDE_START = 0.35;
const int DROPLETS = 8;

struct Drop {
    vec2 start;
    float travel;  // the length of its whole slide
    float slid;    // the share of that which is done
    float radius;  // at its fullest; 0 in a cell without a drop
    float life;    // from 0 to 1
    vec3 wiggle;   // the path's amplitude, phase and angular frequency
};

// Grid: each cell has one drop. It appears, holds and swells, slides fast, and dries.
Drop drop_in(ivec2 cell) {
    // Each column is shifted, and each cell has its own phase, so that no grid shows.
    float shift = random4(ivec3(cell.x, -1, layer)).x;
    float time = rain_clock.y + random4(ivec3(cell, layer)).x;
    int life_number = (int(rain_clock.x) + int(time)) % int(rain_clock.z);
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

// Drop: how far along its path it is, its size as a share of its radius, and how long its tail is.
vec3 main_drop(Drop drop) {
    float swell = 0.6 * smoothstep(0.0, 0.03, drop.life) + 0.4 * min(drop.life / SLIDE_START, 1.0);
    float size = swell * (1.0 - 0.2 * drop.slid) * (1.0 - smoothstep(0.82, 1.0, drop.life));
    return vec3(drop.slid, size, 0.15 + 0.2 * swell + 2.6 * drop.slid * (1.0 - drop.slid));
}

// Trail: the same for each of eight droplets. They are shed as the drop passes, and shrink behind it.
vec3 droplet(Drop drop, int number, vec2 chance) {
    float along = (float(number) + 0.7 * chance.x) / float(DROPLETS + 1);
    float behind = drop.slid - along;
    float size = (0.3 + 0.2 * chance.y) * smoothstep(0.0, 0.06, behind) * (1.0 - 0.6 * behind);
    return vec3(along, size * (1.0 - smoothstep(0.65, 1.0, drop.life)), 0.3);
}

// Wiggle: where the path is, from its start, at the share `along` of its way. Two sines bend it.
vec2 path(vec3 wiggle, float travel, float along) {
    float angle = wiggle.y + wiggle.z * along;
    return vec2(wiggle.x * (0.7 * sin(angle) + 0.3 * sin(2.7 * angle)), -along * travel);
}

// Lens: a drop shows the picture at uv + k (uv - centre), which is upside down when k is below -1.
// It is steeper where `rim` nears 1, and so takes in more of the view there.
vec4 through_drop(vec2 centre, vec2 offset, float rim) {
    float spread = 1.0 + distortion * (1.0 + rim);
    return textureLod(mips, (centre + offset * spread) / picture_size, 0.8 * log2(max(abs(spread), 1.0)));
}

// Fog trail: how clear a drop has wiped the glass, `across` from its path. Behind it the fog creeps back.
float fog_trail(float across, float along, float slid, float radius) {
    float half_width = radius * (0.85 - 0.4 * (slid - along));
    return clamp((half_width - abs(across)) / (0.35 * half_width + 1.0), 0.0, 1.0) * smoothstep(0.0, 0.12, along);
}

// Fog: the picture at the mip level blur x (1 - trail).
vec4 through_glass(vec2 pixel, float trail) {
    return textureLod(mips, pixel / picture_size, fog_level * (1.0 - trail));
}
