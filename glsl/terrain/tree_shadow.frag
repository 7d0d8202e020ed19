#version 330 core
// Marks the ground as shaded.
out vec4 pixel;

void main() {
    pixel = vec4(1.0);
}
