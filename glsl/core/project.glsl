// The end of every vertex shader that draws in the world.
#include "view.glsl"

// Passes that draw the same triangles twice must get the same depths.
invariant gl_Position;

void project(vec3 position) {
    gl_Position = view.view_projection * vec4(position, 1.0);
    gl_ClipDistance[0] = dot(view.clip_plane, vec4(position, 1.0));
}
