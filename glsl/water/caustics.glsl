// Ripples gather the light that passes through them into a bright web. The web is worked out once, on the
// CPU, and here the ripples overhead push it about.
#include "ripples.glsl"

layout(std140) uniform Caustics {
    vec3 drift;
    float level;
    vec2 slant;  // how far aside the light has come for each unit of depth
    float scale;  // 1 / the ripples' size
    float strength;
    float fade;  // 1 / the depth at which they are gone
    float half_size;
} caustic;

uniform sampler2D caustic_map;  // the web in red, and the ripples' offsets in blue and alpha

// The factor on the light at a point. Its mean is 1.
float caustics(vec3 position) {
#ifdef CAUSTICS
    float depth = caustic.level - position.y;
    vec2 entry = position.xz + caustic.slant * depth;
    vec2 uv = entry * caustic.scale;
    vec2 push = flowing(caustic_map, uv, caustic.drift).zw;
    float web = 6.0 * texture(caustic_map, 1.1 * uv + 0.035 * push, -0.5).r;
    // The light needs some depth to come to a focus.
    float focus = smoothstep(0.0, 0.04, depth * caustic.scale) * max(1.0 - depth * caustic.fade, 0.0);
    return mix(1.0, web, caustic.strength * focus * step(max(abs(entry.x), abs(entry.y)), caustic.half_size));
#else
    return 1.0;
#endif
}
