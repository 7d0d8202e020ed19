#version 330 core
// One triangle that covers the viewport. uv runs from (0, 0) at the bottom left to (1, 1).
out vec2 uv;

void main() {
    uv = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
    gl_Position = vec4(2.0 * uv - 1.0, 0.0, 1.0);
}
