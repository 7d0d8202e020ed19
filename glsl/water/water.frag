#version 330 core
// Soft-edged water, after X-Tatic, "Realistic Soft Edged Water In XNA" (Sgt. Conker, 2009). All that the article
// leaves out is in `water_extras.glsl`, and comes in through `add_extras` and `finished`, but for absorption.
// `water_surface.glsl` declares `Water`, the ripples' maps and `scene_depths`; `soft_edged.rs` draws the inputs.
#include "absorption.glsl"
#include "depth.glsl"
#include "water_extras.glsl"

uniform sampler2D reflection_map;   // the scene, mirrored in the water's plane
uniform sampler2D scene_colors;     // the scene without the water. Its depth is `scene_depths`.
uniform float fresnel_offset;       // 0.3 in the article
uniform float reflection_strength;  // 0.5 in the article
uniform float shore_width;

out vec4 pixel;

// The share of the light that is reflected: little when looking down, and all of it at a grazing angle.
float fresnel_approximation(vec3 ray, vec3 normal, float offset) {
    return clamp(1.0 - sqrt(abs(dot(ray, normal))) + offset, 0.0, 1.0);
}

// How far the view ray goes on from the surface to the scene at a pixel; negative if the scene is in front.
float thickness_at(ivec2 texel, float eye_distance) {
    float stored = texelFetch(scene_depths, texel, 0).r;
    float water_depth = 1.0 / gl_FragCoord.w;
    return stored < 1.0 ? eye_distance * (linear_depth(stored) / water_depth - 1.0) : 1e9;
}

void main() {
    Water water;
    water.eye_distance = distance(position, view.eye);
    water.ray = (position - view.eye) / water.eye_distance;
    float downward = abs(water.ray.y);
    ivec2 here = ivec2(gl_FragCoord.xy);

    // 1. Two flowing maps ripple the waves: an offset (DuDv) map in xy, and a normal map in zw.
    // `flowing` reads them twice, sliding two ways. `surface_slope` is that of the waves underneath.
    vec4 maps = ripple_strength * flowing(ripples, place_on_surface() * ripple_scale, ripple_drift);
    vec2 slope = surface_slope(water.eye_distance, downward);
    water.offset = 0.3 * maps.xy - slope;
    water.normal = normalize(vec3(0.45 * maps.z - slope.x, 1.0, 0.45 * maps.w - slope.y));

    // 2. The Fresnel term, from the angle between the view ray and that normal.
    water.fresnel = fresnel_approximation(water.ray, water.normal, fresnel_offset);

    // 3. The scene's depth gives the water's thickness. `shore` rises from 0 at the waterline to 1, as its square.
    water.thickness = abs(thickness_at(here, water.eye_distance));
    water.shore = clamp(water.thickness / max(shore_width, 1e-6), 0.0, 1.0);
    water.shore *= water.shore;
    // The offset fades with it, and over its last 12 pixels of depth, or the shore would show a seam.
    water.offset *= water.shore * min(water.thickness * downward * view.focal / (12.0 * water.eye_distance), 1.0);

    // 4. The refraction is the scene, read at the offset. What stands in front of the water must not smear into it.
    vec2 shift = water.offset * 0.7 * view.focal * min(water.thickness / water.eye_distance, 0.12);
    ivec2 there = clamp(ivec2(gl_FragCoord.xy + shift), ivec2(0), ivec2(view.size) - 1);
    float thickness_there = thickness_at(there, water.eye_distance);
    bool is_under_water = thickness_there > 0.0;
    water.refraction = texelFetch(scene_colors, is_under_water ? there : here, 0).rgb;
    // Not in the article: the water absorbs light with depth.
    water.refraction = seen_through_water(water.refraction, is_under_water ? thickness_there : water.thickness, downward);

    // 5. The reflection is read at the offset too. It has the same projection, so it lines up with this pixel.
    shift = water.offset * vec2(0.1, 0.3) * view.focal * min(0.12 + 2.0 * downward, 0.6);
    water.reflection = reflection_strength * textureLod(reflection_map, (gl_FragCoord.xy + shift) / view.size, 0.0).rgb;

    // Not in the article, and can be skipped: other reflections, exact terms and shadows.
    add_extras(water, reflection_strength);

    // 6. The Fresnel term mixes the two.
    vec3 color = mix(water.refraction, water.reflection, water.fresnel);

    // 7. The soft shore: mix(scene, color, shore). The scene is in the target already, so blending does the mixing.
    pixel = finished(water, vec4(color, 1.0) * water.shore);
}
