#version 330 core
// From the main view's light to display values, through Khronos's PBR Neutral curve. Each sample is mapped before they
// are averaged, or a bright one would leave an edge jagged. Alpha is premultiplied, as in display.frag.
#include "color.glsl"

#ifdef MULTISAMPLED
uniform sampler2DMS picture;
#else
uniform sampler2D picture;
#endif
uniform int samples;

out vec4 pixel;

// Takes away the 4% that every surface reflects, so that a base colour under white light shows as itself. Above 0.76,
// light is compressed and fades to white.
vec3 neutral(vec3 color) {
    const float KNEE = 0.76;
    const float ROOM = 1.0 - KNEE;
    float least = min(min(color.r, min(color.g, color.b)), 0.08);
    color -= least - 6.25 * least * least;
    float peak = max(greatest(color), KNEE);
    float new_peak = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    return mix(vec3(new_peak), color * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}

vec4 mapped(int index) {
    vec4 texel = max(texelFetch(picture, ivec2(gl_FragCoord.xy), index), 0.0);
    return vec4(neutral(texel.rgb / max(texel.a, 0.004)), 1.0) * min(texel.a, 1.0);
}

void main() {
#ifdef FOUR_SAMPLES
    vec4 mean = 0.25 * (mapped(0) + mapped(1) + mapped(2) + mapped(3));
#else
    vec4 mean = vec4(0.0);
    for (int index = 0; index < samples; index++) mean += mapped(index) / float(samples);
#endif
    pixel = vec4(encode(mean.rgb / max(mean.a, 0.004)), 1.0) * mean.a;
}
