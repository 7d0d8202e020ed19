#version 330 core
// Rain on a window, after "Raining window shader", a portfolio piece for Unity (author unknown), in its order.
// Lengths are in pixels, with y up. The vertex stage puts a rectangle around each drop of the grid, and the fragment
// stage shades it, so only the pixels near a drop pay for it. `rain/mod.rs` has fogged the whole glass already.
// The article's _Size is `cell_size`, _Time `rain_clock`, _Blur `fog_level`, and _Distortion `distortion`. `blown`,
// `leaning`, `as_bead` and the `with_` functions add wind, beads and gloss, and can be read as doing nothing.
// `blobs_a_cell` is 9, and `in_unit_disc` turns the teardrop into a disc.
#include "hash.glsl"
#include "rain_extras.glsl"

uniform sampler2D mips;   // the picture behind the glass, with its mip levels
uniform float amount;     // the share of the cells that have a drop
uniform float distortion;
uniform float fog_level;  // the mip level of fogged glass
uniform vec3 rain_clock;  // lives so far, the share of the current one, and after how many they repeat
uniform vec2 sliding;     // the share of a life that a slide takes, and of the drops that slide
// Layers: all of this is drawn three times, over grids of different sizes.
uniform int layer;
uniform vec2 cell_size;
uniform int columns;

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

// A main drop or a droplet.
struct Blob {
    float along;  // the share of the path at which it lies
    float size;   // as a share of the drop's radius
    float tail;   // how far it is drawn out upwards
};

// 1. The grid: each cell has one drop. It appears, holds and swells, slides fast, and dries.
Drop drop_in_cell(int index) {
    ivec2 cell = ivec2(index % columns - columns / 2, index / columns);
    // Each cell has a random phase, and each column a random shift, so that no grid shows.
    float time = rain_clock.y + random4(ivec3(cell, layer)).x;
    float shift = random4(ivec3(cell.x, -1, layer)).x;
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

Blob main_drop(Drop drop) {
    float swell = 0.6 * smoothstep(0.0, 0.03, drop.life) + 0.4 * min(drop.life / SLIDE_START, 1.0);
    float size = swell * (1.0 - 0.2 * drop.slid) * (1.0 - smoothstep(0.82, 1.0, drop.life));
    return Blob(drop.slid, size, 0.15 + 0.2 * swell + 2.6 * drop.slid * (1.0 - drop.slid));
}

// 2. The trail: eight droplets are shed as the drop passes, and shrink behind it.
Blob droplet(Drop drop, int number, vec2 chance) {
    float along = (float(number) + 0.7 * chance.x) / float(DROPLETS + 1);
    float behind = drop.slid - along;
    float size = (0.3 + 0.2 * chance.y) * smoothstep(0.0, 0.06, behind) * (1.0 - 0.6 * behind);
    return Blob(along, size * (1.0 - smoothstep(0.65, 1.0, drop.life)), 0.3);
}

// 3. The wiggle: where the path is, from its start, at the share `along` of its way. Two sines bend it.
vec2 path(vec3 wiggle, float travel, float along) {
    float angle = wiggle.y + wiggle.z * along;
    return vec2(wiggle.x * (0.7 * sin(angle) + 0.3 * sin(2.7 * angle)), -along * travel);
}

#ifdef VERTEX
  #define VARYING out
#else
  #define VARYING in
#endif
VARYING vec2 offset;  // from a blob's centre, or from the start of a trail
#ifdef TRAIL
flat VARYING float travel, slid, radius, wetness;
flat VARYING vec3 wiggle;
#else
flat VARYING vec2 centre, lopsidedness;
flat VARYING float radius, tail;
#endif

#if defined(VERTEX)

void main() {
    // Four vertices make a rectangle from -1 to 1.
    int rectangle = gl_VertexID / 4;
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
  #ifdef TRAIL
    // One for each cell, over the path so far.
    Drop drop = drop_in_cell(rectangle);
    travel = drop.travel, slid = drop.slid, radius = drop.radius, wiggle = drop.wiggle;
    wetness = 1.0 - smoothstep(0.7, 1.0, drop.life);
    offset = vec2(corner.x * (wiggle.x + radius + 1.0), 0.5 * (corner.y - 1.0) * slid * travel);
    vec2 place = blown(drop.start + offset * step(0.05, radius));
  #else
    // Nine for each cell: the droplets and the drop.
    Drop drop = drop_in_cell(rectangle / blobs_a_cell);
    int number = rectangle % blobs_a_cell;
    vec4 chance = random4(ivec3(drop.wiggle.y * 100.0, number, layer));
    Blob blob = main_drop(drop);
    if (number < DROPLETS) blob = droplet(drop, number, chance.zw);
    centre = drop.start + path(drop.wiggle, drop.travel, blob.along);
    radius = drop.radius * blob.size, tail = blob.tail, lopsidedness = chance.xy - 0.5;
    if (blobs_a_cell == 1) as_bead(drop.start, drop.radius, drop.life, cell_size, centre, radius, tail, lopsidedness);
    centre = blown(centre);
    // A pixel more all round leaves room for the soft edge.
    offset = corner * (1.15 * radius * vec2(1.0, corner.y > 0.0 ? 1.0 + tail : 1.0) + 1.0) * step(0.05, radius);
    vec2 place = centre + leaning(offset);
  #endif
    gl_Position = vec4(2.0 * place / picture_size - 1.0, 0.0, 1.0);
}

#elif !defined(TRAIL)

out vec4 pixel;

// 4. The lens: a drop shows the picture at uv + distortion x (uv - centre), which is upside down below -1.
void main() {
    vec2 disc = in_unit_disc(offset / radius, tail, lopsidedness);
    // The edge is one pixel wide at any size. A drop smaller than a pixel fades instead of shrinking.
    float coverage = clamp((1.0 - length(disc)) * radius + 0.5, 0.0, 1.0) * min(2.0 * radius, 1.0);
    // Towards its rim it is steeper, and takes in more of the view.
    float spread = 1.0 + distortion * (1.0 + min(dot(disc, disc), 1.0));
    vec4 seen = textureLod(mips, (centre + leaning(offset) * spread) / picture_size, 0.8 * log2(max(abs(spread), 1.0)));
    pixel = with_highlights(seen, disc, radius) * coverage;
}

#else

out vec4 pixel;

// 5. The fog is a mip level of the picture. Along its path a drop has wiped it: the level is blur x (1 - trail).
void main() {
    float along = -offset.y / travel;
    float across = offset.x - path(wiggle, travel, along).x;
    // Behind the drop, the fog creeps back.
    float half_width = radius * (0.85 - 0.4 * (slid - along));
    float trail = clamp((half_width - abs(across)) / (0.35 * half_width + 1.0), 0.0, 1.0) * smoothstep(0.0, 0.12, along) * wetness;
    // The film of water that is left bends the view a little.
    vec4 seen = textureLod(mips, (gl_FragCoord.xy - vec2(0.6 * across, 0.0)) / picture_size, fog_level * (1.0 - trail));
    pixel = with_wet_film(seen, across / max(radius, 1e-3), trail);
}

#endif
