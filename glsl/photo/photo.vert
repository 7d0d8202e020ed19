#version 330 core
// The photo's rectangle, from `top` down, as a strip of four corners. v runs downward.
uniform vec4 placing;  // the left, top, width and height of the photo, as shares of the picture
uniform float top;

out vec2 uv;

void main() {
    uv = vec2(gl_VertexID >> 1, (gl_VertexID & 1) == 0 ? top : 1.0);
    gl_Position = vec4((2.0 * (placing.xy + uv * placing.zw) - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
