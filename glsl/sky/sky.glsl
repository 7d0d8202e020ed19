// The surroundings in the direction of a unit `ray`, for whichever kind of sky the scene has.
// sky_color is all of it; sky_haze leaves the detail out, and is the colour of fog.
#include "color.glsl"
#include "landscape.glsl"

uniform samplerCube sky_map;
uniform vec2 sky_levels;  // the mip levels that suit this view, and haze
uniform vec3 sky_tint;
uniform mat3 sky_turn;

#if defined(SKY_DAY)

vec3 sky_haze(vec3 ray) { return shoulder(sky_with_glow(ray)); }
vec3 sky_color(vec3 origin, vec3 ray) { return shoulder(day_night_sky(origin, ray)); }

#elif defined(SKY_CUBE)

vec3 sky_haze(vec3 ray) { return decode(textureLod(sky_map, ray, sky_levels.y).rgb); }
vec3 sky_color(vec3 origin, vec3 ray) { return decode(textureLod(sky_map, ray, sky_levels.x).rgb); }

#elif defined(SKY_STUDIO)

// The same above and below, so that a mirror floor meets it without a horizon.
vec3 sky_haze(vec3 ray) {
    return sky_tint * (1.0 - 0.5 * smoothstep(0.0, 0.8, abs(ray.y)));
}

vec3 sky_color(vec3 origin, vec3 ray) {
  #ifdef SOFTBOXES
    // Lamps and a dark band, which only chrome sees: it has no shape without something to reflect.
    vec2 overhead = abs(abs((ray * sky_turn).xz / max(ray.y, 0.01)) - vec2(1.0, 0.0));
    float lamps = (1.0 - smoothstep(0.4, 0.5, overhead.x)) * (1.0 - smoothstep(1.0, 1.2, overhead.y));
    float band = (1.0 - smoothstep(0.0, 0.75, abs(ray.y))) * (0.6 + 0.4 * smoothstep(-0.03, 0.03, ray.y));
    return mix(sky_haze(ray) * (0.7 - 0.66 * band), vec3(1.0), lamps);
  #else
    return sky_haze(ray);
  #endif
}

#else

vec3 sky_haze(vec3 ray) { return sky_tint; }
vec3 sky_color(vec3 origin, vec3 ray) { return sky_tint; }

#endif
