// Turns a value from the depth buffer back into a distance along the view's axis, in world units.
uniform vec2 depth_range;  // the near and the far plane

float linear_depth(float stored) {
    // Written with 1 - stored, which a float holds exactly, so that far depths stay precise.
    return depth_range.x / ((1.0 - stored) + stored * depth_range.x / depth_range.y);
}
