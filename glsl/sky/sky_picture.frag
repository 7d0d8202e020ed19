#version 330 core
// Copies a picture of the sky, pixel for pixel.
#include "color.glsl"

uniform sampler2D picture;

out vec4 pixel;

void main() {
    pixel = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
#ifdef DECODED
    pixel.rgb = decode(pixel.rgb);
#endif
}
