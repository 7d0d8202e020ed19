#version 330 core
// One direction of a Gaussian blur.
#include "landscape.glsl"

uniform sampler2D picture;
uniform vec2 pace;  // one pixel along the direction

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = gaussian_blur(picture, uv, pace);
}
