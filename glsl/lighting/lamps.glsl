// The lights beside the main one: the scene's `[lights]`, and the models' own.
#include "color.glsl"

struct Lamp {
    vec4 place;        // a point if w is 1, a direction if it is 0
    vec4 color;        // and the least squared distance of an inverse square; 0 for light that does not fall off
    vec4 cone;         // its dot product with (the direction to the lamp, 1) is 0 at a spot's rim, and 1 within
    vec4 texel_plane;  // gives the width of a shadow texel in the world
    vec4 tile;         // its shadow map's corner in the atlas, 1 if it has one, and 1 / range
    mat4 to_map;
};

layout(std140) uniform Lamps {
    vec2 tile_size;
    float radius;  // of a shadow's soft edge, as a share of a map
    float count;
    Lamp each[16];
} lamps;

const int LAMP_TAPS = 8;

uniform sampler2DShadow lamp_shadow_maps;
uniform float facet_depth;  // how far a coarse mesh may lie inside the finer one that a light saw

#ifdef LAMPS
float past_objects_to_lamp(int number, vec3 position, vec3 normal, int taps, vec3 to_lamp) {
  #ifdef LAMP_SHADOWS
    // A wide filter would shade the surface that it lies on, and more so where the light grazes that.
    float grazing = length(cross(normal, to_lamp));
    float texel_width = dot(lamps.each[number].texel_plane, vec4(position, 1.0));
    position += normal * (facet_depth + (1.5 + 1200.0 * lamps.radius * grazing) * texel_width);
    vec4 projected = lamps.each[number].to_map * vec4(position, 1.0);
    vec3 place = projected.xyz / max(projected.w, 1e-6);
    float sum = 0.0;
    vec2 offset = vec2(0.9, 0.3) * lamps.radius;
    for (int tap = 0; tap < taps; tap++) {
        vec2 texel = clamp(place.xy + offset * ((tap & 1) == 0 ? 1.0 : 0.5), 0.001, 0.999);
        sum += textureLod(lamp_shadow_maps, vec3(lamps.each[number].tile.xy + texel * lamps.tile_size, clamp(place.z, 0.0, 1.0)), 0.0);
        offset = mat2(0.7071, 0.7071, -0.7071, 0.7071) * offset;
    }
    bool is_in_map = projected.w * lamps.each[number].tile.z > 0.0 && max(abs(place.x - 0.5), abs(place.y - 0.5)) < 0.5;
    return is_in_map ? sum / float(taps) : 1.0;
  #else
    return 1.0;
  #endif
}

// A lamp's light at a point if nothing stood in its way, and the direction to it.
vec3 open_lamp_light(int number, vec3 position, out vec3 to_lamp) {
    vec4 place = lamps.each[number].place;
    vec4 color = lamps.each[number].color;
    to_lamp = place.xyz - position * place.w;
    float squared = max(dot(to_lamp, to_lamp), 1e-12);
    to_lamp *= inversesqrt(squared);
    float inside = clamp(dot(lamps.each[number].cone, vec4(to_lamp, 1.0)), 0.0, 1.0);
    float reached = squared * lamps.each[number].tile.w * lamps.each[number].tile.w;
    float left = color.a > 0.0 ? max(1.0 - reached * reached, 0.0) / max(squared, color.a) : 1.0;
    return color.rgb * (inside * inside * left);
}

vec3 lamp_light(int number, vec3 position, vec3 normal, int taps, out vec3 to_lamp) {
    vec3 open = open_lamp_light(number, position, to_lamp);
    return open * past_objects_to_lamp(number, position, normal, taps, to_lamp);
}
#endif

// What all lamps shed on a matt surface.
vec3 matt_lamp_light(vec3 position, vec3 normal) {
    vec3 sum = vec3(0.0);
#ifdef LAMPS
    for (int number = 0; number < int(lamps.count); number++) {
        vec3 to_lamp;
        vec3 lamp = lamp_light(number, position, normal, 1, to_lamp);
        sum += lamp * max(dot(normal, to_lamp), 0.0);
    }
#endif
    return sum;
}

// The share of all direct light that reaches a floor. `main_light` is the main light's on it, and `lit` the share of that.
float lit_share_with_lamps(vec3 position, vec3 normal, float main_light, float lit) {
#ifdef LAMP_SHADOWS
    vec2 sums = vec2(lit, 1.0) * max(main_light, 1e-4);
    for (int number = 0; number < int(lamps.count); number++) {
        vec3 to_lamp;
        float open = brightness(open_lamp_light(number, position, to_lamp));
        sums += vec2(past_objects_to_lamp(number, position, normal, LAMP_TAPS, to_lamp), 1.0) * open * max(dot(normal, to_lamp), 0.0);
    }
    return sums.x / sums.y;
#else
    return lit;
#endif
}
