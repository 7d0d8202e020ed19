#version 330 core
// A star's disc, in display values.
#include "color.glsl"

in vec2 offset;
flat in vec3 color;
out vec4 pixel;

void main() {
    float disc = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(min(color * disc * disc, 1.0), 0.0);
#ifdef LINEAR
    pixel.rgb = decode(pixel.rgb);
#endif
}
