// The shape of the surface at a pixel: waves, flowing ripples, and rings from rain.
#include "rain_rings.glsl"
#include "ripples.glsl"
#include "view.glsl"
#include "waves.glsl"

uniform sampler2D ripples;  // an offset (DuDv) map in rg, and a normal map in ba
uniform vec3 ripple_drift;
uniform vec2 ripple;        // strength, and 1 / size
uniform float rain;
uniform vec3 rain_clock;

in vec3 position;
in vec2 at_rest;

struct Surface {
    vec3 ray;     // from the eye
    float reach;  // how far that is
    vec3 normal;
    vec2 offset;  // what the reflection and the refraction are shifted by
};

Surface surface_here() {
    float reach = distance(position, view.eye);
    vec3 ray = (position - view.eye) / reach;
    float footprint = reach / (view.focal * max(abs(ray.y), 0.01));
#ifdef GERSTNER
    vec2 place = at_rest;
#else
    vec2 place = position.xz;
#endif
    vec2 slope = wave_slope(place, footprint);
#ifdef RAIN
    slope += 0.3 * rain_rings(9.0 * ripple.y * place, rain, rain_clock, 9.0 * ripple.y * footprint);
#endif
    vec2 offset = -slope;
#ifdef RIPPLES
    vec4 flow = ripple.x * flowing(ripples, place * ripple.y, ripple_drift);
    slope -= 0.45 * flow.zw;
    offset += 0.3 * flow.xy;
#endif
    return Surface(ray, reach, normalize(vec3(-slope.x, 1.0, -slope.y)), offset);
}
