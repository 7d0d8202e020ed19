// Phong lighting: ambient + light x (N.L x diffuse + (R.V)^shininess x specular).
#include "color.glsl"
#include "lamps.glsl"

layout(std140) uniform Light {
    vec4 place;  // a point if w is 1, a direction if it is 0
    vec3 color;
    float fog_start;
    vec3 from_above;
    float fog_scale;  // 1 / (end - start)
    vec3 from_below;
    float brightest;  // light is cut off here
    vec3 water;  // the colour of deep water in this light
} light;

vec3 toward_light(vec3 position) {
    return normalize(light.place.xyz - position * light.place.w);
}

vec3 ambient(vec3 normal) {
    return mix(light.from_below, light.from_above, 0.5 + 0.5 * normal.y);
}

// The distance under water, which is brighter towards the surface.
vec3 murk(vec3 ray) {
    return light.water * (1.0 + 1.6 * smoothstep(-0.18, 0.5, ray.y));
}

// cosine^shininess for a tight highlight, as three squarings: within 0.04 of it, and far quicker.
float glint(float cosine, float shininess) {
    float shine = max(1.0 + (cosine - 1.0) * shininess / 8.0, 0.0);
    shine *= shine;
    shine *= shine;
    return shine * shine;
}

vec3 reflected_share(vec3 to_light, vec3 normal, vec3 ray, vec3 diffuse, vec3 specular, float shininess) {
    float facing = max(dot(normal, to_light), 0.0);
    // pow is undefined at 0. The highlight ends softly where the surface turns from the light.
    float highlight = pow(max(dot(reflect(ray, normal), to_light), 1e-4), shininess) * min(8.0 * facing, 1.0);
    return diffuse * facing + specular * highlight;
}

// `lit` is the share of the main light that no shadow stops.
vec3 phong(vec3 position, vec3 normal, vec3 ray, vec3 diffuse, vec3 specular, float shininess, float lit) {
    vec3 to_light = toward_light(position);
    vec3 sum = diffuse * ambient(normal) + lit * light.color * reflected_share(to_light, normal, ray, diffuse, specular, shininess);
#ifdef LAMPS
    for (int number = 0; number < int(lamps.count); number++) {
        vec3 lamp = lamp_light(number, position, normal, LAMP_TAPS, to_light);
        sum += lamp * reflected_share(to_light, normal, ray, diffuse, specular, shininess);
    }
#endif
    return shoulder(sum);
}
