// A square grid that is one piece of the terrain or the water. Far pieces are larger, and each
// melts into the next size up before it is replaced by it, so none pops or cracks.
#include "view.glsl"

uniform vec4 squares[64]; // for each instance: its least x and z, and its side
uniform float grid_cells;      // along a side
uniform float split_distance;  // how many of its sides from the eye a piece splits in four
uniform float eye_height;

layout(location = 0) in vec2 grid_corner;

// How far a place is from the eye, as the choice of pieces measured it.
float patch_distance(vec2 place) {
    return length(vec3(place - view.eye.xz, eye_height));
}

vec2 patch_vertex() {
    vec3 square = squares[gl_InstanceID].xyz;
    float cell = square.z / grid_cells;
    float sides_away = patch_distance(square.xy + grid_corner * cell) / square.z;
    float melt = clamp((sides_away - split_distance - 1.42) / (split_distance - 1.45), 0.0, 1.0);
    return square.xy + (grid_corner - melt * vec2(ivec2(grid_corner) & 1)) * cell;
}
