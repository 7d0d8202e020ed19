#version 330 core
// What a cube map holds along each ray, unchanged. Drawn at half its size, each tap is the mean of four texels.
#include "color.glsl"

uniform samplerCube cube;
uniform float least_alpha;

in vec3 ray;
out vec4 pixel;

void main() {
    pixel = textureLod(cube, ray, 0.0);
    pixel.a = max(pixel.a, least_alpha);
#ifdef LINEAR
    pixel.rgb = true_color(decode(pixel.rgb));
#endif
}
