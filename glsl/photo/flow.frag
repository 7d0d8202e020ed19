#version 330 core
// The photo's own water, flowing, after Vlachos, "Water Flow in Portal 2" (SIGGRAPH 2010). In display values.
// A picture that slides along a flow map soon tears. So two copies slide, one step apart in time, and each
// fades out before it has gone far, to start again unseen.
#include "wave_slopes.glsl"

uniform sampler2D mask;
uniform sampler2D water;     // the photo with water in place of its land; alpha is the mean brightness nearby
uniform sampler2D flow_map;  // the velocity in photo heights a second, and noise from -0.5 to 0.5
uniform float phase;         // how much of the current step has passed
uniform float step_seconds, alpha;

in vec2 uv;
out vec4 pixel;

// Speeds between which ripples give way, and the distance beyond which two places of the photo are unalike.
const vec2 FAST = vec2(0.01, 0.035);
const float DETAIL_SIZE = 0.015;

// Mirrored beyond its edges. A software renderer does that far quicker here than as a wrap mode.
vec4 water_at(vec2 at) {
    return textureLod(water, 1.0 - abs(1.0 - abs(at)), 0.0);
}

void main() {
    vec3 flow = texture(flow_map, uv).xyz;
    float speed = length(flow.xy);
    vec2 travel = step_seconds * flow.xy / vec2(plane.y, 1.0);
    float calm = 1.0 - smoothstep(FAST.x, FAST.y, speed);

    // Filtering softens a copy except when it lies right on the pixels. A slight warp keeps that from being a pulse.
    float unalike = min(speed * step_seconds / DETAIL_SIZE, 1.0);
    vec2 at = uv + unalike * flow.z * vec2(2.0, 3.0) / vec2(textureSize(water, 0));
#ifdef RIPPLES
    Spot spot = spot_at(uv);
    vec2 slope = calm * strength * ripple_slope(spot) + rain_slope(spot);
    at += shift_by(slope, spot) / vec2(plane.y, 1.0);
#endif

    // Noise lets each place fade at a time of its own, or all the water would pulse. It moves no pixel.
    float fade = fract(phase + flow.z);
    float age = fade - flow.z;
    vec4 older = water_at(at - travel * age);
    vec4 newer = water_at(at - travel * (age - 1.0));
    // A short fade leaves most places with one copy, and so with no double image.
    float share = smoothstep(0.2, 0.8, fade);
    vec4 mixed = mix(older, newer, share);

    // A mix of two unlike pictures is paler than either. That, and what filtering takes, is restored about their mean.
    float gain = (1.0 + 0.08 * unalike) * inversesqrt(1.0 - 1.6 * unalike * share * (1.0 - share));
    vec3 color = mixed.rgb + (gain - 1.0) * (dot(mixed.rgb, vec3(1.0 / 3.0)) - mixed.a);
#ifdef RIPPLES
    color = sunlit(color, slope);
#endif

    // Blended over the photo.
    pixel = vec4(color, 1.0) * texture(mask, uv).r * alpha;
}
