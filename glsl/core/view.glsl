// The view being drawn. Everything is shaded in true world space: a mirrored view has a mirrored
// matrix and a mirrored eye, which mirrors the lighting too.
layout(std140) uniform View {
    mat4 view_projection;
    mat4 to_ray;      // from (x, y, 1) on the screen to a direction in the world
    vec4 clip_plane;  // (0, 0, 0, 1) clips nothing
    vec4 fade_plane;  // 0 at the mirror, 1 where reflected objects have faded out
    vec3 eye;
    float strength;   // the opacity of reflected objects
    vec2 size;        // in pixels
    float focal;      // pixels that one unit covers at a distance of one
    vec2 depth_range; // the near and the far plane
} view;

// A pixel on an outline is shaded at its centre, which may lie far outside a thin triangle. A marched
// ray would stray from there, so it takes its normal from within the triangle.
#if defined(PARALLAX) || defined(PBR)
  #define SAMPLED centroid
#else
  #define SAMPLED
#endif
