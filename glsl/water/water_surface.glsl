// The water at one pixel, and the shape of its surface under the ripples: waves, and rings from rain.
#include "rain_rings.glsl"
#include "ripples.glsl"
#include "view.glsl"
#include "waves.glsl"

uniform sampler2D scene_depths;
uniform sampler2D ripples;
uniform vec3 ripple_drift;
uniform float ripple_strength;
uniform float ripple_scale;  // 1 / their size
uniform float rain;
uniform vec3 rain_clock;

in vec3 position;
in vec2 grid_place;  // before the waves have moved it

// `water.frag` fills this in, from top to bottom.
struct Water {
    float eye_distance;
    vec3 ray;
    vec2 offset;
    vec3 normal;
    float fresnel;
    float thickness;
    float shore;
    vec3 refraction;
    vec3 reflection;
    float lit;  // the share of the light that no shadow stops
};

vec2 place_on_surface() {
#ifdef GERSTNER
    return grid_place;
#else
    return position.xz;
#endif
}

vec2 surface_slope(float eye_distance, float downward) {
    float footprint = eye_distance / (view.focal * max(downward, 0.01));
    vec2 slope = wave_slope(place_on_surface(), footprint);
#ifdef RAIN
    slope += 0.3 * rain_rings(9.0 * ripple_scale * place_on_surface(), rain, rain_clock, 9.0 * ripple_scale * footprint);
#endif
    return slope;
}
