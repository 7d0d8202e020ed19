// Foam gathers where the water is shallow, and around whatever stands in it.
#include "depth.glsl"
#include "water_surface.glsl"

uniform sampler2D foam_map;  // a web, in red
uniform vec2 foam;       // its amount, and how far out it reaches

// 1 if a place on the surface lies just within something that the eye sees, as the scene's depth tells.
float is_within(vec3 place) {
    vec4 clip = view.view_projection * vec4(place, 1.0);
    vec2 texel = clamp((0.5 + 0.5 * clip.xy / max(clip.w, 1e-6)) * view.size, vec2(0.0), view.size - 1.0);
    float behind = (clip.w - linear_depth(texelFetch(scene_depths, ivec2(texel), 0).r)) / foam.y;
    return smoothstep(-0.8, 0.0, behind) * (1.0 - smoothstep(1.5, 4.0, behind));
}

float foam_cover(Water water) {
    const int TAPS = 6;
    const mat2 GOLDEN_TURN = mat2(-0.737, 0.675, -0.675, -0.737);
    vec2 uv = 2.6 * ripple_scale * position.xz + 0.5 * water.normal.xz * ripple_scale;
    float web = texture(foam_map, uv).r + 0.7 * texture(foam_map, 2.3 * uv.yx).r;
    vec4 patches = flowing(ripples, 0.7 * ripple_scale * position.xz, ripple_drift);

    float near = 0.0;
    vec2 arm = foam.y * normalize(patches.xy + 1e-4);
    for (int tap = 0; tap < TAPS; tap++) {
        arm = GOLDEN_TURN * arm;
        near += is_within(position + vec3(arm.x, 0.0, arm.y) * (float(tap) + 1.5) / float(TAPS)) / float(TAPS);
    }
    float depth = water.thickness * abs(water.ray.y) / foam.y;
    near = max(min(2.2 * near, 1.0), 1.0 - 5.0 * depth) * (0.8 + 0.8 * patches.y);
    float cover = smoothstep(0.0, 0.5, near * (0.25 + 0.45 * foam.x + 1.3 * web) - 0.4);
    // It thins out at the very edge, which would be jagged.
    return cover * min(3.0 * foam.x, 0.92) * min(60.0 * depth, 1.0);
}
