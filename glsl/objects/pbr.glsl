// glTF's metal and roughness model, lit by the light and by the sky. The sky's part is Karis's split sum: the sky,
// blurred beforehand for each roughness, times a table of how much such a surface reflects.
#include "brdf.glsl"
#include "light.glsl"
#include "material.glsl"

#ifdef PBR
uniform samplerCube environment;
uniform float first_blur;  // see environment.rs
uniform sampler2D brdf_table;

uniform vec2 metallic_roughness;
uniform vec4 reflectance;  // of what is not metal: head-on, and at a grazing angle
uniform sampler2D roughness_map;
uniform mat3 roughness_transform;
uniform sampler2D occlusion_map;
uniform mat3 occlusion_transform;
uniform float occlusion_strength;
uniform vec2 clearcoat;  // and its roughness
uniform sampler2D clearcoat_map;
uniform mat3 clearcoat_transform;
uniform vec4 sheen;  // and its roughness
uniform sampler2D sheen_map;
uniform mat3 sheen_transform;
uniform float transmission;
uniform sampler2D transmission_map;
uniform mat3 transmission_transform;

// A material at one point, but for its base colour.
struct Finish {
    float metallic;
    float roughness;
    vec3 reflectance;
    float openness;  // the share of the sky that reaches it
    vec2 clearcoat;
    vec3 sheen;
    float transmission;
};

// A surface that curves within a pixel is rougher for that, or its highlights would sparkle (Kaplanyan and others).
// The least roughness keeps the light's own highlight from vanishing into a point.
float widened(float roughness, vec3 normal) {
    float variance = 0.15 * (dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal)));
    return sqrt(sqrt(clamp(roughness * roughness * roughness * roughness + min(variance, 0.1), 4e-6, 1.0)));
}

Finish finish_here(vec3 normal, vec3 outward) {
    Finish finish = Finish(
        metallic_roughness.x, metallic_roughness.y, reflectance.rgb, 1.0, clearcoat, sheen.rgb, transmission);
#ifdef ROUGHNESS_MAP
    vec4 texel = texture(roughness_map, map_uv(roughness_transform));
  #ifdef GLOSSINESS
    finish.reflectance *= decode(texel.rgb);
    finish.roughness = 1.0 - (1.0 - finish.roughness) * texel.a;
  #else
    finish.metallic *= texel.b;
    finish.roughness *= texel.g;
  #endif
#endif
#if defined(OCCLUSION_IN_ROUGHNESS)
    finish.openness = mix(1.0, texel.r, occlusion_strength);
#elif defined(OCCLUSION_MAP)
    finish.openness = mix(1.0, texture(occlusion_map, map_uv(occlusion_transform)).r, occlusion_strength);
#endif
#ifdef CLEARCOAT_MAP
    finish.clearcoat.x *= texture(clearcoat_map, map_uv(clearcoat_transform)).r;
#endif
#ifdef SHEEN_MAP
    finish.sheen *= decode(texture(sheen_map, map_uv(sheen_transform)).rgb);
#endif
#ifdef TRANSMISSION_MAP
    finish.transmission *= texture(transmission_map, map_uv(transmission_transform)).r;
#endif
    finish.roughness = widened(finish.roughness, normal);
    finish.clearcoat.y = widened(finish.clearcoat.y, outward);
    return finish;
}

// At a roughness of 1 this is the light on a matt surface that faces `direction`.
vec3 sky_light(vec3 direction, float roughness) {
    return textureLod(environment, direction, max(5.0 * sqrt(roughness) - first_blur, 0.0)).rgb;
}

// A rough surface reflects mostly from nearer its normal than a mirror would (Lagarde and de Rousiers).
vec3 sky_reflection(vec3 normal, vec3 ray, float roughness) {
    float smoothness = 1.0 - roughness * roughness;
    return sky_light(mix(normal, reflect(ray, normal), smoothness * (sqrt(smoothness) + 1.0 - smoothness)), roughness);
}

// The shares of an even sky that are reflected: for the head-on reflectance, for the grazing one, and as sheen.
vec3 albedos(float nv, float roughness) {
    vec3 roots = textureLod(brdf_table, vec2(nv, roughness), 0.0).rgb;
    return roots * roots;
}

// The light towards the eye, and how much of what lies behind it hides. `outward` is the normal without its map, and
// `lit` the share of the light that no shadow stops.
vec4 pbr(vec3 position, vec3 normal, vec3 outward, vec3 ray, vec3 base, Finish finish, float lit) {
    vec3 to_light = toward_light(position);
    vec3 halfway = (to_light - ray) * inversesqrt(max(dot(to_light - ray, to_light - ray), 1e-12));
    float nv = clamp(-dot(normal, ray), 1e-3, 1.0);
    float nl = clamp(dot(normal, to_light), 0.0, 1.0);
    float nh = clamp(dot(normal, halfway), 0.0, 1.0);
    float edge = grazing(clamp(dot(to_light, halfway), 0.0, 1.0));
    vec3 lamp = lit * light.color;
    vec3 sky = finish.openness * sky_light(normal, 1.0);

    vec3 f0 = mix(finish.reflectance, base, finish.metallic);
    float f90 = mix(reflectance.a, 1.0, finish.metallic);
    vec2 shares = albedos(nv, finish.roughness).xy;
    vec3 mirrored = f0 * shares.x + f90 * shares.y;
    vec3 reflected = finish.openness * mirrored * sky_reflection(normal, ray, finish.roughness)
        + lamp * nl * mix(f0, vec3(f90), edge) * specular_lobe(nh, nv, nl, finish.roughness);

    float entering = (1.0 - finish.metallic) * (1.0 - greatest(finish.reflectance));
    vec3 diffuse = entering * base * (sky + lamp * nl * (1.0 - edge));
    float cover = 1.0;
#ifdef GLASS
    // Blending cannot tint what lies behind. Coloured glass dims it, and shows a little of its own colour instead.
    float clearness = mix(brightness(base), min(base.r, min(base.g, base.b)), 0.5);
    clearness *= 1.0 - 0.6 * finish.roughness * finish.roughness;
    cover -= finish.transmission * (1.0 - finish.metallic) * clearness * (1.0 - greatest(mirrored));
    diffuse *= 1.0 - finish.transmission * (1.0 - (1.0 - clearness) * mix(0.25, 1.0, finish.roughness));
#endif
    vec3 shaded = diffuse + reflected;

#ifdef SHEEN
    float fuzz = albedos(nv, sheen.a).z;
    shaded *= 1.0 - greatest(finish.sheen) * fuzz;
    shaded += finish.sheen * (fuzz * sky + lamp * nl * sheen_lobe(nh, nv, nl, sheen.a));
#endif
#ifdef CLEARCOAT
    vec3 cosines = clamp(outward * mat3(halfway, -ray, to_light), vec3(0.0, 1e-3, 0.0), vec3(1.0));
    vec3 coat = finish.openness * sky_reflection(outward, ray, finish.clearcoat.y)
        + lamp * cosines.z * specular_lobe(cosines.x, cosines.y, cosines.z, finish.clearcoat.y);
    float coated = finish.clearcoat.x * dot(albedos(cosines.y, finish.clearcoat.y).xy, vec2(0.04, 1.0));
    shaded = mix(shaded, coat, coated);
#endif
#ifdef GLASS
    // A highlight hides what lies behind it, on a transparent background too.
    cover = clamp(greatest(shaded), max(cover, 0.02), 1.0);
#endif
    return vec4(shaded / cover, cover);
}
#endif
