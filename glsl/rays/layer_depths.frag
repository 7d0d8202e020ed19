#version 330 core
// Gathers the depths of an axis's four layers into one texel, so that a step along a ray takes one tap for each axis.
#include "surface.glsl"

uniform sampler2D layer_surfaces;

out vec4 pixel;

void main() {
    int side = textureSize(layer_surfaces, 0).y / 4;
    for (int layer = 0; layer < 4; layer++) {
        vec4 texel = texelFetch(layer_surfaces, ivec2(gl_FragCoord.xy) + ivec2(0, layer * side), 0);
        pixel[layer] = texel.x + (unpacked(texel).kind == CLEAR ? GLASS_SHIFT : 0.0);
    }
}
