#version 330 core
// An object: unlit, Phong-lit (LIT), physically based (PBR), or chrome. The result's alpha is premultiplied.
#include "border.glsl"
#include "bump.glsl"
#include "chrome.glsl"
#include "fog.glsl"
#include "material.glsl"
#include "pbr.glsl"
#include "record.glsl"
#include "shadow.glsl"

uniform vec4 color;
uniform vec4 specular;  // and shininess
uniform vec3 emissive;
uniform sampler2D emissive_map;
uniform mat3 emissive_transform;
uniform sampler2D bump_map;
uniform mat3 bump_transform;
uniform float bump_strength;

in vec3 position;
SAMPLED in vec3 smooth_normal;
in vec4 tangent;
out vec4 pixel;

// The normal in the frame of the texture.
vec3 detail(vec2 place) {
#ifdef NORMAL_MAP
    return mapped_normal(texture(bump_map, place).xyz, bump_strength);
#else
    // The texels lie a pixel apart at least. A picture's v runs against the mesh's.
    vec2 size = vec2(textureSize(bump_map, 0));
    float spacing = max(1.0 / min(size.x, size.y), 0.5 * max(length(dFdx(place)), length(dFdy(place))));
    return relief(bump_map, place, spacing, bump_strength * vec4(0.2126, 0.7152, 0.0722, 0.0)) * vec3(1.0, -1.0, 1.0);
#endif
}

// `outward` is the normal without its map.
vec4 shade(vec3 ray, vec3 normal, vec3 outward, vec3 glow) {
    float alpha = color.a;
    // `surface_color` comes after other lookups, since derivatives are undefined beside a pixel that it discards.
#if defined(CHROME)
    vec3 shaded = color.rgb * chrome(position, normal, ray);
    shaded += light.color * glint(dot(reflect(ray, normal), toward_light(position)), 300.0);
  #ifdef LAMPS
    for (int number = 0; number < int(lamps.count); number++) {
        vec3 to_lamp;
        vec3 lamp = open_lamp_light(number, position, to_lamp);
        shaded += lamp * glint(dot(reflect(ray, normal), to_lamp), 300.0);
    }
  #endif
    vec4 surface = surface_color();
#elif defined(PBR)
    float lit = lit_share(position + facet_depth * outward, outward);
    Finish finish = finish_here(position, outward);
    vec2 roughnesses = vec2(widened(finish.roughness, normal), widened(finish.clearcoat.y, finish.clearcoat_normal));
  #if defined(NORMAL_MAP) || defined(RELIEF)
    normal = leant_back(normal, outward, ray);
  #endif
  #ifdef HAS_clearcoat_normal_map
    finish.clearcoat_normal = leant_back(finish.clearcoat_normal, outward, ray);
  #endif
    vec4 surface = surface_color();
    vec4 covering = pbr(position, normal, ray, color.rgb * vertex_color.rgb * surface.rgb, finish, roughnesses, lit);
    vec3 shaded = covering.rgb + glow / covering.a;
    alpha *= covering.a;
#elif defined(LIT)
    float lit = lit_share(position + facet_depth * outward, outward);
    vec4 surface = surface_color();
    vec3 diffuse = color.rgb * vertex_color.rgb * surface.rgb;
    vec3 shaded = phong(position, normal, ray, diffuse, specular.rgb, specular.a, lit) + glow;
#else
    vec4 surface = surface_color();
    vec3 shaded = max(color.rgb * vertex_color.rgb * surface.rgb, glow);
#endif

    alpha *= surface.a;
#ifdef FADE
    float left = 1.0 - clamp(dot(view.fade_plane, vec4(position, 1.0)), 0.0, 1.0);
    alpha *= view.strength * left * left * inside_border();
    // A lamp would shine through a reflection that is meant to have faded.
    shaded = min(shaded, 1.0);
#endif
    return vec4(fogged(min(shaded, light.brightest), fog_at(position)), 1.0) * alpha;
}

void main() {
    vec3 ray = normalize(position - view.eye);
    // A flattened object has normals of length 0, which cannot be normalised.
    vec3 outward = dot(smooth_normal, smooth_normal) > 1e-30 ? normalize(smooth_normal) : -ray;
    vec3 facet = cross(dFdx(position), dFdy(position));
#if defined(FACETED)
    if (dot(facet, facet) > 1e-36) outward = normalize(faceforward(facet, ray, facet));
#elif defined(TWO_SIDED)
    // Files' windings cannot be trusted, so the side that is seen is found from the triangle itself.
    if (dot(facet, ray) * dot(facet, outward) > 0.0) outward = -outward;
#endif
#if defined(NORMAL_MAP) || defined(RELIEF)
    vec2 bump_place = map_uv(bump_transform);
    // A bump on the front is a dent in the back.
    float side = dot(outward, smooth_normal) < 0.0 ? -1.0 : 1.0;
    vec3 leaning = detail(bump_place);
    vec3 normal = side * bumped(leaning, side * outward, position, vec2(bump_place.x, -bump_place.y));
  #if defined(TANGENTS) && defined(NORMAL_MAP)
    if (abs(tangent.w) > 0.5) normal = side * bumped_along(leaning, side * outward, tangent);
  #endif
#else
    vec3 normal = outward;
#endif

    vec3 glow = emissive;
#ifdef EMISSIVE_MAP
    glow *= decode(texture(emissive_map, map_uv(emissive_transform)).rgb);
#endif

#ifdef RECORD
    pixel = record(position, normal, outward, color.rgb * vertex_color.rgb, glow);
#else
    pixel = shade(ray, normal, outward, glow);
#endif
}
