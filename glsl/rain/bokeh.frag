#version 330 core
// A light out of focus takes the round shape of the lens's opening, and is a little brighter at its rim.
in vec2 disc;
flat in vec3 color;
out vec4 pixel;

void main() {
    float radius = length(disc);
    pixel = vec4(color * (1.0 - smoothstep(0.84, 1.0, radius)) * (0.8 + 0.3 * radius * radius), 0.0);
}
