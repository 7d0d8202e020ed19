#version 330 core
// A transparent picture over the usual grey checkers.
uniform sampler2D picture;

in vec2 uv;
out vec4 pixel;

void main() {
    ivec2 square = ivec2(gl_FragCoord.xy) / 12;
    vec4 texel = texture(picture, uv);
    pixel = vec4(texel.rgb + (1.0 - texel.a) * ((square.x + square.y) % 2 == 0 ? 0.8 : 0.65), 1.0);
}
