// A square grid that is one piece of the terrain or the water. Far pieces are larger, and each
// melts into the next size up before it is replaced by it, so none pops or cracks.
#include "view.glsl"

uniform vec4 squares[64]; // for each instance: its least x and z, and its side
uniform vec3 patch_rule;  // cells along a side; sides from the eye at which a piece splits; the eye's height

layout(location = 0) in vec2 grid_corner;

// How far a place is from the eye, as the choice of pieces measured it.
float patch_distance(vec2 place) {
    return length(vec3(place - view.eye.xz, patch_rule.z));
}

vec2 patch_vertex() {
    vec3 square = squares[gl_InstanceID].xyz;
    float cell = square.z / patch_rule.x;
    float sides_away = patch_distance(square.xy + grid_corner * cell) / square.z;
    float melt = clamp((sides_away - patch_rule.y - 1.42) / (patch_rule.y - 1.45), 0.0, 1.0);
    return square.xy + (grid_corner - melt * vec2(ivec2(grid_corner) & 1)) * cell;
}
