#version 330 core
// One premultiplied colour, blended over a part of a diagram.
uniform vec4 tint;

out vec4 pixel;

void main() {
    pixel = tint;
}
