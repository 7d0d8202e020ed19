// How much of the light reaches a point: objects shade it through a shadow map, and hills through
// a map of the height that their shadow reaches.
#include "caustics.glsl"
#include "light.glsl"
#include "view.glsl"

layout(std140) uniform Shadow {
    mat4 to_map;
    vec4 texel_plane;  // gives a texel's width in the world
    float radius;      // of the soft edge, as a share of the map
    float taps;
    float glass_opacity;
    float land_size;
} shadow;

layout(std140) uniform Spiral {
    vec4 spiral[32];  // points in the unit disc; each run of four goes all round it
};

uniform sampler2DShadow shadow_map;
uniform sampler2DShadow glass_shadow_map;  // the translucent objects
uniform sampler2D hill_shadow_map;         // the height of the shadow's top
uniform sampler2D ground_shadow_map;       // how far below that the ground lies, in 8 bits
uniform sampler2D tree_shadow_map;         // 1 under a tree's shadow

// GL clamps the depth that is compared only for a fixed-point map, and some drivers keep floats.
float compared(sampler2DShadow map, vec3 place) {
    return textureLod(map, vec3(place.xy, clamp(place.z, 0.0, 1.0)), 0.0);
}

// Percentage-closer filtering. `slope` is how the receiver's own depth changes
// across the map: following it keeps a wide filter from shading the surface that it lies on.
float filtered(sampler2DShadow map, vec3 place, vec2 slope, float taps) {
#ifdef SOFT_SHADOW
    float sum = 0.0;
    float count = 0.0;
    // Most pixels are wholly lit or wholly shaded, which the first taps show. Beyond the map all are lit.
    float enough = max(abs(place.x - 0.5), abs(place.y - 0.5)) > 0.5 + shadow.radius ? 0.0 : min(0.25 * shadow.taps, taps);
    // With the test at its top, a software renderer would run the loop once more than it counts.
    do {
        for (int tap = 0; tap < 4; tap++) {
            vec2 offset = spiral[int(count) + tap].xy * shadow.radius;
            sum += compared(map, place + vec3(offset, dot(offset, slope)));
        }
        count += 4.0;
    } while (count < taps && (count < enough || sum != 0.0 && sum != count));
    return sum / count;
#else
    return compared(map, place);
#endif
}

// `lift` is the normal of a surface that casts shadows itself, and zero for one that does not.
float past_objects(vec3 position, vec3 lift) {
#ifdef SHADOW
    position += lift * 1.6 * dot(shadow.texel_plane, vec4(position, 1.0));
    vec4 projected = shadow.to_map * vec4(position, 1.0);
    vec3 place = projected.xyz / max(projected.w, 1e-6);
    vec3 plane = cross(dFdx(place), dFdy(place));
    vec2 slope = clamp(-plane.xy * plane.z / max(plane.z * plane.z, 1e-36), -4.0, 4.0);
    // A surface that turns from the light gets little of it, and so needs fewer taps.
    float taps = dot(lift, lift) > 0.0 ? shadow.taps * clamp(10.0 * dot(lift, toward_light(position)), 0.0, 1.0) : shadow.taps;
  #ifdef FADE
    // So does a faint reflection.
    taps = min(taps, 12.0);
  #endif
    float lit = filtered(shadow_map, place, slope, taps);
  #ifdef GLASS_SHADOW
    lit *= mix(1.0, filtered(glass_shadow_map, place, slope, taps), shadow.glass_opacity);
  #endif
    return projected.w > 0.0 ? lit : 1.0;
#else
    return 1.0;
#endif
}

// The same from one tap, and with no derivatives, for a point that a ray has met.
float past_objects_roughly(vec3 position, vec3 normal) {
#ifdef SHADOW
    vec4 projected = shadow.to_map * vec4(position + normal * 4.0 * dot(shadow.texel_plane, vec4(position, 1.0)), 1.0);
    return projected.w > 0.0 ? compared(shadow_map, projected.xyz / projected.w) : 1.0;
#else
    return 1.0;
#endif
}

float over_land(sampler2D map, vec3 position) {
    float side = float(textureSize(map, 0).x);
    return textureLod(map, position.xz / shadow.land_size * (1.0 - 1.0 / side) + 0.5, 0.0).r;
}

// The light that is left below the top of a hill's shadow. `depth` counts in hundredths of the land's size.
float below_hill_shadow(float depth) {
    return 1.0 - smoothstep(-0.15, 0.5, depth);
}

float past_hills(vec3 position) {
#ifdef HILL_SHADOW
    float beyond = step(0.65 * shadow.land_size, max(abs(position.x), abs(position.z)));
    return max(below_hill_shadow(100.0 * (over_land(hill_shadow_map, position) - position.y) / shadow.land_size), beyond);
#else
    return 1.0;
#endif
}

// `lift` is as for past_objects. Caustics can take the share above 1.
float lit_share(vec3 position, vec3 lift) {
    return past_objects(position, lift) * past_hills(position) * caustics(position);
}

// The same on the terrain, whose triangles only come near its true height.
float lit_share_of_ground(vec3 position) {
    float lit = past_objects(position, vec3(0.0)) * caustics(position);
#ifdef HILL_SHADOW
    lit *= below_hill_shadow(4.0 * over_land(ground_shadow_map, position) - 2.0);
#endif
#ifdef TREE_SHADOW
    lit *= 1.0 - 0.85 * over_land(tree_shadow_map, position);
#endif
    return lit;
}
