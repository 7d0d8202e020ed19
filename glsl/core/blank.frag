#version 330 core
// For draws that change only the stencil or the depth buffer.
out vec4 pixel;

void main() {
    pixel = vec4(0.0);
}
