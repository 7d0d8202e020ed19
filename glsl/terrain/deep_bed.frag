#version 330 core
// Ground that lies deeper than one can see into the water. It needs no texture and no light.
#include "ground_fog.glsl"
#include "light.glsl"

out vec4 pixel;

void main() {
    pixel = in_fog(light.water);
}
