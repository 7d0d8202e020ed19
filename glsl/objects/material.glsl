// A material's picture, whose alpha may cut holes in the surface and make it partly clear (CUTOUT).
#include "color.glsl"

uniform sampler2D color_map;
uniform mat3 color_transform;
uniform vec2 drawn_alphas;  // the range that this pass draws
uniform float least_alpha;  // 1 makes all that is drawn solid

in vec2 uv;
in vec2 second_uv;
in vec4 vertex_color;

// The place on a picture. The last element of `transform` chooses the set of coordinates.
vec2 map_uv(mat3 transform) {
#ifdef SECOND_UVS
    return (transform * vec3(mix(uv, second_uv, transform[2].z), 1.0)).xy;
#else
    return (transform * vec3(uv, 1.0)).xy;
#endif
}

// In linear light, with straight alpha.
vec4 surface_color() {
#if defined(CUTOUT)
    vec4 texel = texture(color_map, map_uv(color_transform), -0.5);
    float alpha = texel.a * vertex_color.a;
    if (alpha < drawn_alphas.x || alpha >= drawn_alphas.y) discard;
    return vec4(decode_cutout(texel), max(alpha, least_alpha));
#elif defined(TEXTURE)
    return vec4(decode(texture(color_map, map_uv(color_transform), -0.5).rgb), 1.0);
#else
    return vec4(1.0);
#endif
}
