// Finds where a ray meets the objects, in the depth layers that `depth_layers.rs` has drawn along the three axes of a
// box. Within the box, places run from -1 to 1.
#include "surface.glsl"

uniform int layer_side;
#define LAYER_TEXEL (2.0 / float(layer_side))

uniform sampler2D layer_depths;    // a tile for each axis, with the depths of its four layers in each texel
uniform sampler2D layer_surfaces;  // a column of tiles for each axis, and a row for each layer
uniform mat4 to_box;
uniform mat3 layer_turn;  // from a stored normal to the world

ivec2 layer_texel(vec2 place) {
    return ivec2(clamp((place + 1.0) / LAYER_TEXEL, 0.0, float(layer_side - 1)));
}

// Glass lies `GLASS_SHIFT` too far off, where a shader that defines PAST_GLASS never meets it.
vec4 depths_at(vec2 place, int axis) {
    vec4 depths = texelFetch(layer_depths, layer_texel(place) + ivec2(axis * layer_side, 0), 0);
#ifndef PAST_GLASS
    depths -= GLASS_SHIFT * step(0.5 * GLASS_SHIFT, depths);
#endif
    return depths;
}

// For each axis, how far each layer lies beyond a point.
mat3x4 gaps_at(vec3 point) {
    return mat3x4(depths_at(point.yz, 0) - point.x, depths_at(point.zx, 1) - point.y, depths_at(point.xy, 2) - point.z);
}

// From where to where a ray is in the cube from -1 to 1. If it misses, the first is the greater.
vec2 span_in_cube(vec3 start, vec3 heading) {
    vec3 inverse_heading = 1.0 / mix(heading, vec3(1e-9), lessThan(abs(heading), vec3(1e-9)));
    vec3 middles = -start * inverse_heading;
    return vec2(max(greatest(middles - abs(inverse_heading)), 0.0), -greatest(-middles - abs(inverse_heading)));
}

float least(vec4 values) {
    return min(min(values.x, values.y), min(values.z, values.w));
}

// The share of a step at which it crosses a layer, or 2. Where a layer jumps, as at an outline, its two depths are not
// of one surface. A step that passes either of them is then in doubt, and the share is -1.
float crossing(vec4 before, vec4 after, float stride, float heading) {
    float advance = stride * heading;
    float aside = stride * sqrt(max(1.0 - heading * heading, 0.0));
    vec4 shares = mix(vec4(2.0), before / (before - after), lessThan(before * after, vec4(0.0)));
    vec4 doubts = mix(vec4(2.0), vec4(-1.0), lessThan(min(before * (before - advance), after * (after + advance)), vec4(0.0)));
    return least(mix(shares, doubts, greaterThan(abs(after + advance - before), vec4(2.0 * (aside + LAYER_TEXEL)))));
}

// How far along a ray the objects are, or `limit` if that is nearer. Steps are short near a surface.
float march(vec3 origin, vec3 ray, float limit) {
    const int MOST_STEPS = 48;
    const float LONGEST_STEP = 0.16;
    vec3 start = (to_box * vec4(origin, 1.0)).xyz;
    vec3 heading = mat3(to_box) * ray;
    float scale = length(heading);
    heading /= scale;
    vec2 span = span_in_cube(start, heading);
    float first = span.x, last = min(span.y, limit * scale);

    float along = first;
    float longest = LONGEST_STEP;
    mat3x4 before = gaps_at(start + along * heading);
    int taken = 0;
    // Here and in the other loops of the rays, the test is last, since a software renderer runs a loop once more otherwise.
    do {
        float gap = least(min(abs(before[0]), min(abs(before[1]), abs(before[2]))));
        float stride = min(max(gap, 4.0 * LAYER_TEXEL + 0.3 * (along - first)), longest);
        mat3x4 after = gaps_at(start + (along + stride) * heading);
        float share = min(crossing(before[0], after[0], stride, heading.x),
                          min(crossing(before[1], after[1], stride, heading.y), crossing(before[2], after[2], stride, heading.z)));
        if (share > 1.0 || along >= last) {
            along += stride;
            before = after;
            longest = min(1.5 * longest, LONGEST_STEP);
        } else if (stride > (share < 0.0 ? 2.0 : 8.0) * LAYER_TEXEL) {
            // A long step that may have met something is taken again in shorter ones.
            longest = stride / 2.5;
        } else {
            limit = min(limit, (along + (share < 0.0 ? 0.5 : share) * stride) / scale);
            last = 0.0;
        }
    } while (++taken < MOST_STEPS && along < last);
    return limit;
}

// A point lifted off its surface, so that a ray from there does not meet that surface's own texels.
vec3 lifted(vec3 position, vec3 normal) {
    return position + normal * (1.6 * LAYER_TEXEL / length(mat3(to_box) * normal));
}

// The surface nearest a point. Its colour and its normal are filtered over those texels that hold this surface.
Surface layer_surface(vec3 position) {
    vec3 point = (to_box * vec4(position, 1.0)).xyz;
    mat3x4 gaps = gaps_at(point);
    vec3 nearest = vec3(least(abs(gaps[0])), least(abs(gaps[1])), least(abs(gaps[2])));
    int axis = nearest.x < min(nearest.y, nearest.z) ? 0 : nearest.y < nearest.z ? 1 : 2;
    vec4 layers = abs(axis == 0 ? gaps[0] : axis == 1 ? gaps[1] : gaps[2]);
    int layer = layers.x == least(layers) ? 0 : layers.y == least(layers) ? 1 : layers.z == least(layers) ? 2 : 3;
    vec2 place = axis == 0 ? point.yz : axis == 1 ? point.zx : point.xy;
    ivec2 tile = layer_side * ivec2(axis, layer);

    Surface surface = unpacked(texelFetch(layer_surfaces, tile + layer_texel(place), 0));
    vec2 share = fract((place + 1.0) / LAYER_TEXEL - 0.5);
    vec4 color = vec4(surface.color, 1.0) * 1e-3;
    vec3 normal = surface.normal * 1e-3;
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec4 texel = texelFetch(layer_surfaces, tile + layer_texel(place + (side - 0.5) * LAYER_TEXEL), 0);
        vec2 weights = mix(1.0 - share, share, side) * step(abs(texel.x - surface.depth), 4.0 * LAYER_TEXEL);
        color += vec4(from_three_bytes(texel.z), 1.0) * weights.x * weights.y;
        vec3 own = unpacked_normal(texel);
        normal += dot(own, surface.normal) > 0.8 ? own * weights.x * weights.y : vec3(0.0);
    }
    surface.color = color.rgb * color.rgb / (color.a * color.a);
    surface.normal = layer_turn * normalize(normal);
    return surface;
}
