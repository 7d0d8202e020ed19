// Fog grows evenly with distance, in the colour that the sky has behind the point.
#include "light.glsl"
#include "sky.glsl"

// The fog's colour, and its share.
vec4 fog_at(vec3 position) {
#if defined(FOG) || defined(UNDERWATER)
    vec3 ray = position - view.eye;
    float away = max(length(ray), 1e-9);
    float share = clamp((away - light.fog_start) * light.fog_scale, 0.0, 1.0);
  #ifdef UNDERWATER
    return vec4(murk(ray / away), share * (2.0 - share));
  #else
    return vec4(sky_haze(ray / away), share);
  #endif
#else
    return vec4(0.0);
#endif
}

vec3 fogged(vec3 color, vec4 fog) {
    return mix(color, fog.rgb, fog.a);
}
