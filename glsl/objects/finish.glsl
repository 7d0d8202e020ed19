// A physically based material at one point, but for its base colour. Its factors multiply their maps.
#include "bump.glsl"
#include "material.glsl"

#ifdef PBR
uniform vec2 metallic_roughness;
uniform vec4 reflectance;  // of what is not metal: head-on, and at a grazing angle
uniform float occlusion_strength;
uniform vec2 clearcoat;  // and its roughness
uniform float clearcoat_bump_strength;
uniform vec4 sheen;  // and its roughness
uniform float transmission, ior, thickness;
uniform vec3 absorption;  // for each unit of length

// A material that has one of these is compiled with HAS_ and its name defined.
uniform sampler2D roughness_map, occlusion_map, transmission_map, thickness_map, specular_map, specular_color_map;
uniform sampler2D clearcoat_map, clearcoat_roughness_map, clearcoat_normal_map, sheen_map, sheen_roughness_map;
uniform mat3 roughness_map_transform, occlusion_map_transform, transmission_map_transform, thickness_map_transform;
uniform mat3 specular_map_transform, specular_color_map_transform, sheen_map_transform, sheen_roughness_map_transform;
uniform mat3 clearcoat_map_transform, clearcoat_roughness_map_transform, clearcoat_normal_map_transform;

struct Finish {
    float metallic;
    float roughness;
    vec4 reflectance;
    float openness;  // the share of the sky that reaches it, by its occlusion map
    vec2 clearcoat;
    vec3 clearcoat_normal;
    vec4 sheen;
    float transmission;
    float thickness;
};

// `outward` is the normal without its map.
Finish finish_here(vec3 position, vec3 outward) {
    Finish finish = Finish(metallic_roughness.x, metallic_roughness.y, reflectance, 1.0, clearcoat, outward, sheen, transmission, thickness);
#ifdef HAS_roughness_map
    vec4 texel = texture(roughness_map, map_uv(roughness_map_transform));
  #ifdef GLOSSINESS
    finish.reflectance.rgb *= decode(texel.rgb);
    finish.roughness = 1.0 - (1.0 - finish.roughness) * texel.a;
  #else
    finish.metallic *= texel.b;
    finish.roughness *= texel.g;
  #endif
#endif
#if defined(OCCLUSION_IN_ROUGHNESS)
    finish.openness = mix(1.0, texel.r, occlusion_strength);
#elif defined(HAS_occlusion_map)
    finish.openness = mix(1.0, texture(occlusion_map, map_uv(occlusion_map_transform)).r, occlusion_strength);
#endif
#ifdef HAS_specular_map
    finish.reflectance *= texture(specular_map, map_uv(specular_map_transform)).a;
#endif
#ifdef HAS_specular_color_map
    finish.reflectance.rgb *= decode(texture(specular_color_map, map_uv(specular_color_map_transform)).rgb);
#endif
#ifdef HAS_clearcoat_map
    finish.clearcoat.x *= texture(clearcoat_map, map_uv(clearcoat_map_transform)).r;
#endif
#ifdef HAS_clearcoat_roughness_map
    finish.clearcoat.y *= texture(clearcoat_roughness_map, map_uv(clearcoat_roughness_map_transform)).g;
#endif
#ifdef HAS_clearcoat_normal_map
    vec2 place = map_uv(clearcoat_normal_map_transform);
    vec3 detail = mapped_normal(texture(clearcoat_normal_map, place).xyz, clearcoat_bump_strength);
    finish.clearcoat_normal = bumped(detail, outward, position, vec2(place.x, -place.y));
#endif
#ifdef HAS_sheen_map
    finish.sheen.rgb *= decode(texture(sheen_map, map_uv(sheen_map_transform)).rgb);
#endif
#ifdef HAS_sheen_roughness_map
    finish.sheen.a *= texture(sheen_roughness_map, map_uv(sheen_roughness_map_transform)).a;
#endif
#ifdef HAS_transmission_map
    finish.transmission *= texture(transmission_map, map_uv(transmission_map_transform)).r;
#endif
#ifdef HAS_thickness_map
    finish.thickness *= texture(thickness_map, map_uv(thickness_map_transform)).g;
#endif
    return finish;
}
#endif
