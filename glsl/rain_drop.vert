#version 330 core
// A rectangle for each drop, and for each of the droplets that it leaves above it.
// With DETAIL, one for each of the small drops that never slide.
#include "rain_cell.glsl"
#include "rain_path.glsl"

const int DROPLETS = 8;

out vec2 offset;     // from the drop's centre
flat out vec4 shape; // its centre, its radius, and how far it is drawn out upward
flat out vec2 dent;  // the direction in which it is out of round

void main() {
    int rectangle = gl_VertexID / 6;
#ifdef DETAIL
    Drop drop = drop_in(rectangle);
    vec4 chance = random4(ivec3(drop.start * 64.0 / cell_size.x + 0.5, 0));
    float size = smoothstep(0.0, 0.03, drop.life) * (1.0 - smoothstep(0.6, 1.0, drop.life));
    shape = vec4(drop.start - vec2(0.0, 0.6 * chance.w * cell_size.y), drop.radius * size * (0.45 + 1.3 * chance.z * chance.z), 0.1);
#else
    Drop drop = drop_in(rectangle / (DROPLETS + 1));
    int droplet = rectangle % (DROPLETS + 1);
    vec4 chance = random4(ivec3(drop.wiggle.y * 100.0, droplet, layer));
    float along, size, tail;
    if (droplet == DROPLETS) {
        along = drop.slid;
        float swell = 0.6 * smoothstep(0.0, 0.03, drop.life) + 0.4 * min(drop.life / SLIDE_START, 1.0);
        size = swell * (1.0 - 0.2 * drop.slid) * (1.0 - smoothstep(0.82, 1.0, drop.life));
        tail = 0.15 + 0.2 * swell + 2.6 * drop.slid * (1.0 - drop.slid);
    } else {
        // Droplets are shed as the drop passes, and are smaller the further above it they are.
        along = (float(droplet) + 0.7 * chance.z) / float(DROPLETS + 1);
        float behind = drop.slid - along;
        size = (0.3 + 0.2 * chance.w) * smoothstep(0.0, 0.06, behind) * (1.0 - 0.6 * behind);
        size *= 1.0 - smoothstep(0.65, 1.0, drop.life);
        tail = 0.3;
    }
    shape = vec4(drop.start + vec2(wiggle_at(drop.wiggle, along), -along * drop.travel), drop.radius * size, tail);
#endif
    dent = chance.xy - 0.5;
    // A pixel more all round leaves room for the soft edge.
    vec2 corner = rectangle_corner();
    offset = corner * (1.15 * shape.z * vec2(1.0, corner.y > 0.0 ? 1.0 + shape.w : 1.0) + 1.0) * step(0.05, shape.z);
    gl_Position = clip_position(shape.xy + offset);
}
