// The day-night sky: its colours, the sun, the moon and stars, and a plane of clouds.
#include "drift.glsl"
#include "landscape.glsl"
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

vec3 clear_sky(vec3 ray) {
    float low = 1.0 - max(ray.y, 0.0);
    low *= low;
    low *= low;
    float toward = dot(ray, day.sun);
    float side = 0.5 + 0.5 * toward;
    side *= side * side;
    float halo = sun_glow_and_disc(ray, day.sun).x;
    // Light scattered forward falls off as the inverse square of the angle.
    halo *= 0.03 + 0.0009 / (1.0012 - toward);
    return mix(day.zenith, day.horizon, low) + day.glow * (side * side * (0.06 + low * low)) + day.sun_color * halo;
}

vec3 sun_moon_and_stars(vec3 ray) {
    float toward = dot(ray, day.sun);
    vec3 shining = 12.0 * day.sun_color * sun_glow_and_disc(ray, day.sun).y;
#ifdef STARS
    float moon = smoothstep(0.99978, 0.99984, -toward);
    float moon_halo = smoothstep(0.97, 1.0, -toward);
    vec3 turned = vec3(toward, dot(ray, day.pole), dot(ray, cross(day.sun, day.pole)));
    shining += day.night * vec3(0.8, 0.86, 1.0) * (moon + 0.035 * moon_halo * moon_halo * moon_halo);
    shining += starlight(stars(turned, 0.45, 1.0 / view.focal), ray, day.night);
#endif
    return shining * smoothstep(-0.005, 0.015, ray.y);
}

// Their colour, and how much they hide, at a place on their map.
vec4 clouds_at(vec2 uv, vec3 ray) {
    vec4 cloud = drifting(clouds, uv, vec2(1.0, 0.0), day.cloud_drift);
    float density = cloud.r + 1.1 * day.cloud_cover - 1.05;
    // A cloud is lit where it thins out towards the sun, and at its rim.
    float lit = clamp(0.75 - 1.7 * dot(cloud.gb - 0.5, day.sun.xz) - 1.9 * density + 0.5 * (cloud.a - 0.5), 0.0, 1.0);
    float side = 0.5 + 0.5 * dot(ray, day.sun);
    vec3 color = mix(day.cloud_shade, day.cloud_light * (0.7 + 0.6 * side * side * side), lit);
    return vec4(color, smoothstep(0.0, 0.2, density) * smoothstep(0.0, 0.2, abs(ray.y)) * min(20.0 * day.cloud_cover, 1.0));
}

vec2 cloud_place(vec3 origin, vec3 ray) {
    // The plane rises with an eye that comes near it, so that clouds are always overhead.
    float height = max(day.cloud_height, origin.y + 0.5 * day.cloud_height);
    return sky_plane_hit(origin, vec3(ray.x, ray.y + 0.04, ray.z), height) / (11.0 * day.cloud_height);
}

vec3 day_night(vec3 origin, vec3 ray) {
#ifdef CLOUDS_BELOW
    // Under the horizon there is more sky, around whatever land there is.
    vec2 hit = sky_plane_hit(origin, vec3(ray.x, -ray.y, ray.z), origin.y + max(origin.y - day.below.x, 1.0));
    float open = ray.y < 0.0 ? day.below.y : 1.0;
    vec4 cloud = clouds_at(ray.y < 0.0 ? hit / (2.2 * day.cloud_height) : cloud_place(origin, ray), ray);
    vec3 clear = clear_sky(ray);
    clear = mix(clear, 0.6 * day.zenith, open * 0.9 * smoothstep(0.0, 0.45, -ray.y));
    cloud.a *= open;
#else
    vec4 cloud = clouds_at(cloud_place(origin, ray), ray);
    vec3 clear = clear_sky(ray);
    cloud.a *= step(0.0, ray.y);
#endif
    return mix(clear + sun_moon_and_stars(ray) * (1.0 - cloud.a), cloud.rgb, cloud.a);
}

// How much of the sun or the moon the clouds let through, as the eye sees them.
float past_clouds(vec3 to_light) {
    return 1.0 - clouds_at(cloud_place(view.eye, to_light), to_light).a;
}
