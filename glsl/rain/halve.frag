#version 330 core
// The next mip level, filtered over 4 x 4 texels. The usual 2 x 2 box would turn lights into squares.
uniform sampler2D picture;
uniform vec2 texel;  // one texel of the larger level

in vec2 uv;
out vec4 pixel;

void main() {
    vec2 arm = 0.85 * texel;
    pixel = 0.25 * (textureLod(picture, uv - arm, 0.0) + textureLod(picture, uv + vec2(arm.x, -arm.y), 0.0)
        + textureLod(picture, uv + arm, 0.0) + textureLod(picture, uv + vec2(-arm.x, arm.y), 0.0));
}
