// Turns a value from the depth buffer back into a distance along the view's axis, in world units.
#include "view.glsl"

float linear_depth(float stored) {
    // Written with 1 - stored, which a float holds exactly, so that far depths stay precise.
    return view.depth_range.x / ((1.0 - stored) + stored * view.depth_range.x / view.depth_range.y);
}
