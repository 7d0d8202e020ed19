#version 330 core
// For a rough mirror: 1 where the reflected surface touches the pane, falling to 0 at `range`. It is half as large as the view.
#include "depth.glsl"
#include "view.glsl"

uniform sampler2D depths;
uniform vec4 plane;
uniform float range;

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 position = view.eye + ray * linear_depth(texelFetch(depths, 2 * ivec2(gl_FragCoord.xy), 0).r);
    pixel = vec4(max(1.0 - abs(dot(plane, vec4(position, 1.0))) / range, 0.0));
}
