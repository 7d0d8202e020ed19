#version 330 core
// What a cube map holds along each ray, unchanged. Drawn at half its size, each tap is the mean of four texels.
#include "color.glsl"

uniform samplerCube cube;

in vec3 ray;
out vec4 pixel;

void main() {
    pixel = textureLod(cube, ray, 0.0);
#ifdef OPAQUE
    pixel.a = 1.0;
#endif
#ifdef DECODED
    pixel.rgb = decode(pixel.rgb);
#endif
}
