#version 330 core
// Gathers the depths of an axis's four layers into one texel, so that a step along a ray takes one tap for each axis.
uniform sampler2D layer_surfaces;

out vec4 pixel;

void main() {
    int side = textureSize(layer_surfaces, 0).y / 4;
    for (int layer = 0; layer < 4; layer++) {
        pixel[layer] = texelFetch(layer_surfaces, ivec2(gl_FragCoord.xy) + ivec2(0, layer * side), 0).x;
    }
}
