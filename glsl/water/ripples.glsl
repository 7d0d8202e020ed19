// Two layers of a map that flow across each other, so that the pattern changes as well as moves.
// Each half of a texel is a vector, stored about the middle of its range.
#include "drift.glsl"

vec4 flowing(sampler2D map, vec2 uv, vec3 drift) {
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec4 first = drifting(map, uv, vec2(0.0, 1.0), drift) - 128.0 / 255.0;
    vec4 second = drifting(map, TURN * uv * 0.43, vec2(-1.0, 0.0), drift) - 128.0 / 255.0;
    return first + vec4(second.xy * TURN, second.zw * TURN);
}
