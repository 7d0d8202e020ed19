#version 330 core
// Blended over what a clip plane cuts off. Some of its shading shows through.
out vec4 pixel;

void main() {
    pixel = vec4(0.7, 0.01, 0.01, 0.88);
}
