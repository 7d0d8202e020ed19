#version 330 core
// From linear light to display values, with alpha premultiplied on those, as effects and files need it.
#include "color.glsl"

uniform sampler2D picture;  // sRGB

out vec4 pixel;

void main() {
    vec4 texel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    pixel = vec4(encode(min(texel.rgb / max(texel.a, 0.004), 1.0)), 1.0) * texel.a;
}
