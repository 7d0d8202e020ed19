// Curves that bring light of any strength into the range from 0 to 1.
#include "color.glsl"

#if defined(NEUTRAL)

// Khronos's PBR Neutral. It takes away the 4% that every surface reflects, so that a base colour under white light
// shows as itself. Above 0.76, light is compressed and fades to white.
vec3 tone_map(vec3 color) {
    const float KNEE = 0.76;
    const float ROOM = 1.0 - KNEE;
    float least = min(min(color.r, min(color.g, color.b)), 0.08);
    color -= least - 6.25 * least * least;
    float peak = max(greatest(color), KNEE);
    float new_peak = 1.0 - ROOM * ROOM / (peak + ROOM - KNEE);
    return mix(vec3(new_peak), color * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}

#elif defined(ACES)

// Stephen Hill's fit of the ACES transforms, of the light divided by 0.6.
vec3 tone_map(vec3 color) {
    const mat3 INTO_ACES = mat3(0.59719, 0.076, 0.0284, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 INTO_SRGB = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    vec3 c = INTO_ACES * color / 0.6;
    c = (c * (c + 0.0245786) - 0.000090537) / (c * (0.983729 * c + 0.432951) + 0.238081);
    return clamp(INTO_SRGB * c, 0.0, 1.0);
}

#else

vec3 tone_map(vec3 color) {
    return min(color, 1.0);
}

#endif
