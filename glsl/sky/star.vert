#version 330 core
// One triangle around each star of a quarter of a cube's face, at the far plane.
#include "stars.glsl"
#include "view.glsl"

uniform samplerCube gas;  // its alpha is what the dust lets through
uniform mat3 quarter;     // its two sides, and the way out to its corner in the middle of the face
uniform int seed;
uniform float count;      // of its stars, which get dimmer one by one

out vec2 offset;  // in radii
flat out vec3 color;

void main() {
    int number = gl_VertexID / 3;
    vec4 chance = random4(ivec3(number, seed, 0));
    vec3 direction = normalize(quarter * vec3(chance.xy + chance.zw / 256.0, 1.0));
    Star star = star_toward(direction, 1.0 - (float(number) + chance.w) / count, chance.z);
    // A star stays a point however far the camera zooms in. Under a pixel it only gets dimmer.
    float wanted = min(star.radius * view.focal, 0.004 * view.size.y);
    float radius = max(wanted, 1.4);
    // Dust only dims a star, but a planet hides it.
    float clear = textureLod(gas, star.direction, 0.0).a;
    color = 2.2 * star.color * (wanted * wanted) / (radius * radius) * (0.25 + 0.75 * clear) * min(255.0 * clear, 1.0);

    int corner = gl_VertexID % 3;
    offset = corner == 0 ? vec2(0.0, 2.0) : vec2(corner == 1 ? -1.74 : 1.74, -1.0);
    vec4 clip = view.view_projection * vec4(star.direction, 0.0);
    bool is_seen = clip.w > 0.01 && color.g > 0.01;
    gl_Position = vec4(is_seen ? clip.xy / clip.w + 2.0 * radius * offset / view.size : vec2(-2.0), 1.0, 1.0);
    gl_ClipDistance[0] = 1.0;
}
