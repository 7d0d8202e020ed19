#version 330 core
// From linear light to display values, with alpha premultiplied on those, as effects and files need it.
// A pixel's samples are averaged here, since older drivers' blits would average them as display values.
#include "color.glsl"

#ifdef MULTISAMPLED
uniform sampler2DMS picture;
#else
uniform sampler2D picture;
#endif
uniform int samples;

out vec4 pixel;

void main() {
    ivec2 place = ivec2(gl_FragCoord.xy);
#if defined(FOUR_SAMPLES)
    vec4 texel = 0.25 * (texelFetch(picture, place, 0) + texelFetch(picture, place, 1) + texelFetch(picture, place, 2) + texelFetch(picture, place, 3));
#elif defined(MULTISAMPLED)
    vec4 texel = vec4(0.0);
    for (int index = 0; index < samples; index++) texel += texelFetch(picture, place, index) / float(samples);
#else
    vec4 texel = texelFetch(picture, place, 0);
#endif
    pixel = vec4(encode(min(texel.rgb / max(texel.a, 0.004), 1.0)), 1.0) * texel.a;
}
