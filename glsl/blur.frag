#version 330 core
// One direction of a Gaussian blur. Each tap lies between two pixels, so that the bilinear filter
// weighs both at once.
uniform sampler2D picture;
uniform vec2 pace;     // one pixel along the direction
uniform vec2 taps[8];  // distance in pixels, and weight; each is taken on both sides
uniform int tap_count;

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
    for (int tap = 0; tap < tap_count; tap++) {
        vec2 offset = taps[tap].x * pace;
        pixel += taps[tap].y * (textureLod(picture, uv - offset, 0.0) + textureLod(picture, uv + offset, 0.0));
    }
}
