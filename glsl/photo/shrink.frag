#version 330 core
// Scales a picture down by averaging all that each new pixel covers.
uniform sampler2D picture;
uniform vec2 new_size;

in vec2 uv;
out vec4 pixel;

void main() {
    ivec2 taps = ivec2(min(ceil(0.75 * vec2(textureSize(picture, 0)) / new_size), 24.0));
    pixel = vec4(0.0);
    for (int row = 0; row < taps.y; row++) {
        for (int column = 0; column < taps.x; column++) {
            pixel += textureLod(picture, uv + ((vec2(column, row) + 0.5) / vec2(taps) - 0.5) / new_size, 0.0);
        }
    }
    pixel /= float(taps.x * taps.y);
}
