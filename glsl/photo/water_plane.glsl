// The level plane that a photo's water lies on. Lengths on it are in photo heights, as they look at the photo's bottom.
#include "rain_rings.glsl"

uniform vec4 plane;  // the horizon's v, the photo's width over its height, a pixel's height, and the ripples' size
uniform float rain;
uniform vec3 rain_clock;

struct Spot {
    vec2 place;      // to the right, and away from the viewer
    float nearness;  // 0 at the horizon, and 1 at the photo's bottom
    vec2 pixel;      // how far one pixel across moves `place`, and by what share of itself one pixel down does
};

// Things on a plane shrink in step with their distance from the horizon.
Spot spot_at(vec2 uv) {
    float under = max(uv.y - plane.x, 1e-3);
    float nearness = under / (1.0 - plane.x);
    // The lens is unknown. This one keeps ripples wider than high, even where the photo looks down on them.
    float focal_length = 2.0 - plane.x;
    vec2 place = vec2((uv.x - 0.5) * plane.y, focal_length) / (nearness * plane.w);
    return Spot(place, nearness, plane.z / vec2(nearness * plane.w, under));
}

vec2 rain_slope(Spot spot) {
#ifdef RAIN
    // Rings are drawn less flat than they would be, or most would be thinner than a pixel.
    const vec2 CELLS = vec2(2.2, 1.1);
    return 5.0 * rain_rings(spot.place * CELLS, rain, rain_clock, 0.5 * CELLS.y * spot.place.y * spot.pixel.y);
#else
    return vec2(0.0);
#endif
}

// A slope that faces away is seen at a lower angle, and so reflects more. As much is darkened as is brightened,
// and foam, which reflects nothing, hardly at all.
vec3 lit(vec3 water, float slope) {
    float shade = 0.14 * slope * inversesqrt(1.0 + 0.8 * slope * slope);
    return water + shade * (water + 0.1) * (1.0 - 0.95 * dot(water, vec3(0.3, 0.5, 0.2)));
}

vec3 rained_on(vec3 water, vec2 uv) {
#ifdef RAIN
    water = lit(water, 1.5 * rain_slope(spot_at(uv)).y);
#endif
    return water;
}
