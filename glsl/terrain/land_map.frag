#version 330 core
// What the terrain's shading needs at each place, whatever the size of its triangles: the normal's
// x and z, how open the place is to the sky, and broad patches that hide the textures' repeats.
#include "land.glsl"

uniform sampler2D ground;
uniform float texel;  // its width in the world

in vec2 uv;
out vec4 pixel;

vec4 heights_around(vec2 place, vec2 arm) {
    vec2 across = vec2(-arm.y, arm.x);
    return vec4(ground_height(place - arm), ground_height(place + arm),
                ground_height(place - across), ground_height(place + across));
}

void main() {
    vec2 place = (uv - 0.5) * land.x * (1.0 + 2.0 * APRON);
    vec4 near = heights_around(place, vec2(texel, 0.0));
    vec3 normal = normalize(vec3(near.x - near.y, 2.0 * texel, near.z - near.w));
    // A hollow lies below the ground around it.
    float radius = 0.012 * land.x;
    float hollow = dot(heights_around(place, vec2(0.7 * radius)) - near, vec4(0.25)) / radius;
    float patches = textureLod(ground, 1.7 * uv, 0.0).a;
    pixel = vec4(0.5 + 0.5 * normal.xz, clamp(0.7 - 2.2 * hollow, 0.0, 1.0), patches);
}
