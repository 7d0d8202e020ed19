#version 330 core
// The photo's own water, moving: a sum of waves on its plane shifts the photo and lights it. In display values.
#include "water_plane.glsl"

const int WAVES = 24;

uniform sampler2D picture;  // premultiplied, and mirrored beyond its edges
uniform sampler2D mask;
uniform sampler2D distance_to_land;
uniform float distance_scale;  // turns that map into photo heights
uniform vec4 waves[WAVES];     // cycles for each unit of the plane, the phase, and the length of a cycle
uniform vec3 water_color;
uniform float waterline, edge, alpha, strength, light, glints;

in vec2 uv;
out vec4 pixel;

// Two parabolas, which are as good as a sine here and cheaper.
float swing(float cycles) {
    float t = 2.0 * fract(cycles) - 1.0;
    return 4.0 * t * (1.0 - abs(t));
}

vec2 ripple_slope(Spot spot) {
    vec2 slope = vec2(0.0);
    for (int index = 0; index < WAVES; index++) {
        vec4 wave = waves[index];
        float cycles = dot(wave.xy, spot.place);
        // A wave is left out where pixels cannot hold it, and where it is so large that the photo would swim.
        float per_pixel = abs(cycles) * spot.pixel.y + abs(wave.x) * spot.pixel.x;
        float weight = clamp(1.6 - 4.0 * per_pixel, 0.0, 1.0) * min(per_pixel * (0.045 / plane.z), 1.0);
        // The longer waves come first and bend the crests of the shorter, so that no pattern shows.
        slope += wave.xy * (wave.w * weight * swing(cycles + wave.z + 0.07 * slope.y));
    }
    return 0.4 * slope;
}

void main() {
#ifdef MASK
    float wet = texture(mask, uv).r;
    float room = texture(distance_to_land, uv).r * distance_scale;
#else
    float wet = smoothstep(0.0, max(edge, 1e-5), uv.y - waterline);
    float room = max(uv.y - waterline, 0.0);
#endif
    Spot spot = spot_at(uv);
    vec2 slope = strength * ripple_slope(spot) + rain_slope(spot);

    // A shift is shorter than the way to land, so that nothing on land is ever seen in the water.
    vec2 shift = slope * vec2(0.007, 0.006) * (0.25 + 0.75 * spot.nearness);
    float most = 0.6 * max(room - 2.0 * plane.z, 0.0);
    shift *= most * inversesqrt(most * most + dot(shift, shift) + 1e-12);
    vec4 shifted = textureLod(picture, uv + shift / vec2(plane.y, 1.0), 0.0);
    vec3 water = shifted.rgb + (1.0 - shifted.a) * water_color;

    // Only the steepest slopes catch the light, and only where the photo says that there is some.
    float glint = smoothstep(1.3, 2.2, slope.y) * smoothstep(0.5, 0.9, max(water.r, max(water.g, water.b)));
    water = lit(water, light * slope.y) * (1.0 + 0.6 * glints * glint) + 0.15 * glints * glint;

    pixel = mix(texture(picture, uv), vec4(water, 1.0), wet * alpha);
}
