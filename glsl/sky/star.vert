#version 330 core
// One triangle around each star of a square of cells, at the far plane.
#include "stars.glsl"
#include "view.glsl"

uniform samplerCube gas;  // its alpha is what the dust lets through
uniform mat3 face;        // two axes along a face of the cube, and the one out of it
uniform mat3 turn;        // the sky's
uniform vec3 square;      // its first cell, and its side

out vec2 offset;  // in radii
flat out vec3 color;

void main() {
    int cell = gl_VertexID / 3;
    vec2 along = square.xy + vec2(cell % int(square.z), cell / int(square.z)) + 0.5;
    Star star = star_at(face * vec3(along, STAR_CELLS), abs(face[2]), 0.6);
    star.direction = turn * star.direction;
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
