#version 330 core
// One direction of a Gaussian blur.
uniform sampler2D picture;
uniform vec2 texel;    // one pixel along the direction
uniform vec2 taps[8];  // a distance and a weight each
uniform int tap_count;

in vec2 uv;
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
    for (int tap = 0; tap < tap_count; tap++) {
        vec2 offset = taps[tap].x * texel;
        pixel += taps[tap].y * (textureLod(picture, uv - offset, 0.0) + textureLod(picture, uv + offset, 0.0));
    }
}
