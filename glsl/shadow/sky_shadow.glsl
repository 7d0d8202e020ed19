// The sky's shadows: the sum of a shadow map for each of the lights that stand for it (Haeberli and Akeley 1990).

// As in `sky_shadow.rs`. The strongest lights come first, and have sharp shadows.
const int SKY_LIGHTS = 48;
const int STRONG_LIGHTS = 4;

// For each: the direction to it and its map's side; its colour, and its map's corner as x + 4096 y.
uniform vec4 sky_lights[2 * SKY_LIGHTS];
uniform vec4 shadowed_sphere;  // its middle and its radius; each map just holds it
uniform sampler2DShadow sky_shadow_maps;

// Adds the light from `count` lights, each `stride` after the last, to all of it and to what no object stops.
// `outward` is the normal without its map.
void add_sky_lights(vec3 position, vec3 normal, vec3 outward, int first, int stride, int count, inout vec3 total, inout vec3 open) {
#ifdef SKY_SHADOW
    vec3 point = (position - shadowed_sphere.xyz) / shadowed_sphere.w;
    vec2 atlas = 1.0 / vec2(textureSize(sky_shadow_maps, 0));
    do {
        vec4 toward = sky_lights[2 * first], color = sky_lights[2 * first + 1];
        // The same axes as in `sky_shadow.rs`.
        vec3 across = normalize(vec3(toward.z + 1e-6, 0.0, -toward.x));
        vec3 place = (point + outward * (3.0 / toward.w)) * mat3(across, cross(toward.xyz, across), -toward.xyz);
        vec2 texel = vec2(int(color.w) & 4095, int(color.w) >> 12) + toward.w * (0.5 + 0.5 * clamp(place.xy, -0.99, 0.99));
        float lit = textureLod(sky_shadow_maps, vec3(texel * atlas, clamp(0.5 + 0.5 * place.z, 0.0, 1.0)), 0.0);
        // A light that only a normal map turns the surface to would be hidden by the surface itself.
        vec3 weight = color.rgb * max(min(dot(normal, toward.xyz), 4.0 * dot(outward, toward.xyz)), 0.0);
        total += weight;
        open += weight * lit;
        first += stride;
    } while (--count > 0);
#endif
}

// The light of all the weak lights on a surface, as a + b.n for each channel.
uniform vec4 weak_light[3];

// The share of the sky's light that gets to a surface, given that share of the weak lights.
vec3 sky_visibility(vec3 position, vec3 normal, vec3 outward, float weak_share, int strong_count) {
    vec3 total = max(vec4(normal, 1.0) * mat3x4(weak_light[0], weak_light[1], weak_light[2]), 0.0);
    vec3 open = weak_share * total;
    add_sky_lights(position, normal, outward, 0, 1, strong_count, total, open);
    return (open + 1e-6) / (total + 1e-6);
}

// The share of some weak lights that gets to a surface. Those of one `phase` from 0 to 3 are a quarter of them.
float weak_visibility(vec3 position, vec3 outward, int phase, int count) {
    vec3 total = vec3(1e-6), open = vec3(1e-6);
    add_sky_lights(position, outward, outward, STRONG_LIGHTS + phase, 4, count, total, open);
    return dot(open, vec3(1.0)) / dot(total, vec3(1.0));
}
