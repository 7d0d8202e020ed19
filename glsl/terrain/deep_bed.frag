#version 330 core
// Ground that lies deeper than one can see into the water. It needs no texture and no light.
#include "light.glsl"

in vec4 fog;
centroid in float opacity;
out vec4 pixel;

void main() {
    pixel = vec4(mix(light.water, fog.rgb, fog.a), 1.0) * opacity;
}
