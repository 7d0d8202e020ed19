#version 330 core
// Only an object's shape: its depth, and its distance from the eye.
#include "material.glsl"
#include "view.glsl"

in vec3 position;
out vec4 pixel;

void main() {
    surface_color();
#ifdef DISTANCE
    // The least is kept: red becomes the nearest surface, and green the nearest that faces away.
    float away = distance(position, view.eye);
  #ifdef TWO_SIDED
    pixel = vec4(away);
  #else
    pixel = vec4(away, gl_FrontFacing ? 1e9 : away, 0.0, 0.0);
  #endif
#else
    pixel = vec4(0.0);
#endif
}
