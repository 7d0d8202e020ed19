#version 330 core
// The photo's own water, moving: a sum of waves on its plane shifts the photo and lights it. In display values.
#include "wave_slopes.glsl"

uniform sampler2D picture;  // premultiplied, and mirrored beyond its edges
uniform sampler2D mask;
uniform sampler2D distance_to_land;
uniform float distance_scale;  // turns that map into photo heights
uniform vec3 water_color;
uniform float waterline, edge, alpha;

in vec2 uv;
out vec4 pixel;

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
    vec2 shift = shift_by(slope, spot);
    float most = 0.6 * max(room - 2.0 * plane.z, 0.0);
    shift *= most * inversesqrt(most * most + dot(shift, shift) + 1e-12);
    vec4 shifted = textureLod(picture, uv + shift / vec2(plane.y, 1.0), 0.0);
    vec3 water = shifted.rgb + (1.0 - shifted.a) * water_color;

    pixel = mix(texture(picture, uv), vec4(sunlit(water, slope), 1.0), wet * alpha);
}
