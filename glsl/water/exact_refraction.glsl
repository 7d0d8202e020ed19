// Refraction by Snell's law: the bent ray is followed through a picture of what lies under the water,
// until it passes behind the depth there. `exact_refraction.rs` draws that picture.
#include "absorption.glsl"
#include "depth.glsl"
#include "exact_fresnel.glsl"
#include "water_surface.glsl"

uniform sampler2D bed_colors;
uniform sampler2D bed_depths;
uniform mat4 to_bed;

// A point as a place in that picture, and 1 / its depth. A straight line stays straight in these.
vec3 in_bed(vec4 clip) {
    return vec3(0.5 + 0.5 * clip.xy / clip.w, 1.0 / clip.w);
}

// Positive behind what the picture shows.
float gap_at(vec3 point) {
    return 1.0 / linear_depth(textureLod(bed_depths, point.xy, 0.0).r) - point.z;
}

vec3 exact_refraction(Water water) {
    const int STEPS = 10;
    const int HALVINGS = 4;
    // Fine ripples would shred the view, so they bend it less than they bend the reflection.
    vec3 normal = normalize(mix(water.normal, vec3(water.offset.x, 1.0, water.offset.y), 0.6));
    vec4 first = to_bed * vec4(position, 1.0);
    vec4 heading = to_bed * vec4(refract(water.ray, normal, 1.0 / WATER_INDEX), 0.0);
    float longest = min(min(clarity, 2.0 * water.eye_distance + 2.0), 0.9 * first.w / max(-heading.w, 1e-6));
    vec4 last = first + longest * heading;
    vec3 start = in_bed(first);
    vec3 advance = (in_bed(last) - start) / float(STEPS);

    // A ray that is far behind something has passed it by. If it never comes out again, the last thing seen stands in.
    float thickness = 1.5 * (abs(advance.z) + length(advance.xy) * start.z);
    float clear = 0.0;
    float is_going = 1.0;
    for (int taken = 1; taken <= STEPS; taken++) {
        float gap = gap_at(start + float(taken) * advance);
        clear = gap < 0.0 && is_going > 0.0 ? float(taken) : clear;
        is_going = gap >= 0.0 && gap < thickness ? 0.0 : is_going;
    }
    float stride = 1.0;
    for (int halving = 0; halving < HALVINGS; halving++) {
        stride *= 0.5;
        clear += gap_at(start + (clear + stride) * advance) < 0.0 ? stride : 0.0;
    }
    // Just past a true hit lies its surface; just past an outline lies the thing that was passed by.
    vec3 beyond = start + (clear + stride) * advance;
    vec2 place = gap_at(beyond) < thickness ? beyond.xy - 0.5 * stride * advance.xy : beyond.xy - stride * advance.xy - normalize(advance.xy + 1e-9) * 1.5 / view.size;

    float stored = textureLod(bed_depths, place, 0.0).r;
    float path = abs(linear_depth(stored) - first.w) / max(heading.w, 0.05);
    return absorbed(textureLod(bed_colors, place, 0.0).rgb, stored < 1.0 ? path : 1e9);
}
