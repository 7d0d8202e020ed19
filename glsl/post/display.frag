#version 330 core
// From a view's light to display values, with alpha premultiplied on those, as effects and files need it. Samples are
// averaged here, since older drivers' blits would average them as display values. Each is tone-mapped first, or a
// bright one would leave an edge jagged.
#include "color.glsl"
#include "tone_map.glsl"

#ifdef MULTISAMPLED
uniform sampler2DMS picture;
#else
uniform sampler2D picture;
#endif
uniform int samples;
uniform float exposure;
uniform vec3 backdrop;

out vec4 pixel;

vec4 mapped(int index) {
    vec4 texel = max(texelFetch(picture, ivec2(gl_FragCoord.xy), index), 0.0);
    return vec4(tone_map(texel.rgb * (exposure / max(texel.a, 0.004))), 1.0) * min(texel.a, 1.0);
}

void main() {
#ifdef MULTISAMPLED
    vec4 sum = vec4(0.0);
    int index = 0;
    // With the test at its top, a software renderer would run the loop once more than it counts.
    do {
        sum += mapped(index);
    } while (++index < samples);
    vec4 mean = sum / float(index);
#else
    vec4 mean = mapped(0);
#endif
#ifdef BACKDROP
    mean += vec4(backdrop, 1.0) * (1.0 - mean.a);
#endif
    pixel = vec4(encode(mean.rgb / max(mean.a, 0.004)), 1.0) * mean.a;
}
