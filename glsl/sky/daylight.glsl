// What the landscape's sky has beyond its article: the colours of the hour, the moon, and clouds that drift and are lit.
#include "drift.glsl"
#include "stars.glsl"
#include "view.glsl"

layout(std140) uniform Daylight {
    vec3 sun;
    float night;  // how far the stars have faded in
    vec3 zenith;
    float cloud_cover;
    vec3 horizon;
    float cloud_height;
    vec3 glow;  // of the horizon near the sun
    vec3 sun_color;
    vec3 cloud_light;
    vec3 cloud_shade;
    vec3 cloud_drift;
    vec3 pole;  // the axis that the sun and the stars turn about
    vec2 below;  // the clouds under the horizon: their height and their strength
} day;

uniform sampler2D clouds;

vec3 sky_gradient(vec3 ray) {
    float low = 1.0 - max(ray.y, 0.0);
    low *= low;
    low *= low;
    float side = 0.5 + 0.5 * dot(ray, day.sun);
    side *= side * side;
    return mix(day.zenith, day.horizon, low) + day.glow * (side * side * (0.06 + low * low));
}

// Light scattered forward falls off as the inverse square of the angle.
float glow_falloff(float toward_sun) {
    return 0.03 + 0.0009 / (1.0012 - toward_sun);
}

// The stars turn with the sun, and thin out in the haze of the horizon.
vec3 moon_and_stars(vec3 ray) {
#ifdef STARS
    float toward_moon = -dot(ray, day.sun);
    float halo = smoothstep(0.97, 1.0, toward_moon);
    vec3 moon = vec3(0.8, 0.86, 1.0) * (smoothstep(0.99978, 0.99984, toward_moon) + 0.035 * halo * halo * halo);
    vec3 turned = vec3(-toward_moon, dot(ray, day.pole), dot(ray, cross(day.sun, day.pole)));
    return moon + stars(turned, 0.45, 1.0 / view.focal) * min(4.0 * ray.y, 1.0);
#else
    return vec3(0.0);
#endif
}

// Seen from high up, there is more sky under the horizon, with clouds of its own.
bool is_below(vec3 ray) {
#ifdef CLOUDS_BELOW
    return ray.y < 0.0;
#else
    return false;
#endif
}

vec3 deepened_below(vec3 color, vec3 ray) {
    return is_below(ray) ? mix(color, 0.6 * day.zenith, day.below.y * 0.9 * smoothstep(0.0, 0.45, -ray.y)) : color;
}

// The ray is lifted a little, so that clouds come down to the horizon.
vec3 to_clouds(vec3 ray) {
    return vec3(ray.x, is_below(ray) ? -ray.y : ray.y + 0.04, ray.z);
}

// The plane rises with an eye that comes near it, so that clouds are always overhead.
float cloud_plane(vec3 origin, vec3 ray) {
    return is_below(ray) ? origin.y + max(origin.y - day.below.x, 1.0) : max(day.cloud_height, origin.y + 0.5 * day.cloud_height);
}

// Their colour, and how much they hide, at a place on their plane.
vec4 clouds_at(vec2 place, vec3 ray) {
    vec4 cloud = drifting(clouds, place / ((is_below(ray) ? 2.2 : 11.0) * day.cloud_height), vec2(1.0, 0.0), day.cloud_drift);
    float density = cloud.r + 1.1 * day.cloud_cover - 1.05;
    // A cloud is lit where it thins out towards the sun, and at its rim.
    float lit = clamp(0.75 - 1.7 * dot(cloud.gb - 0.5, day.sun.xz) - 1.9 * density + 0.5 * (cloud.a - 0.5), 0.0, 1.0);
    float side = 0.5 + 0.5 * dot(ray, day.sun);
    vec3 color = mix(day.cloud_shade, day.cloud_light * (0.7 + 0.6 * side * side * side), lit);
    float shown = is_below(ray) ? day.below.y * smoothstep(0.0, 0.2, -ray.y) : smoothstep(0.0, 0.2, ray.y);
    return vec4(color, smoothstep(0.0, 0.2, density) * shown * min(20.0 * day.cloud_cover, 1.0));
}
