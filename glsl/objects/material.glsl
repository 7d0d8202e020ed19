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
#ifdef MAP_TRANSFORMS
    return (transform * vec3(mix(uv, second_uv, transform[2].z), 1.0)).xy;
#else
    return vec2(uv.x, 1.0 - uv.y);
#endif
}

// Anisotropic filtering, which OpenGL 3.3 lacks: where a surface is seen at a slant, a pixel covers a long strip of its
// picture. Four lookups along the strip can each use a finer mip level.
vec4 color_texel(vec2 place) {
#ifdef ANISOTROPIC
    vec2 size = vec2(textureSize(color_map, 0));
    float across = length(dFdx(place) * size), up = length(dFdy(place) * size);
    float longer = max(max(across, up), 1e-6), width = max(min(across, up), longer / 4.0);
    vec2 strip = (across > up ? dFdx(place) : dFdy(place)) * (1.0 - width / longer);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; i++) sum += textureLod(color_map, place + strip * (float(i) / 3.0 - 0.5), log2(width) - 0.5);
    return sum / 4.0;
#else
    return texture(color_map, place, -0.5);
#endif
}

// In linear light, with straight alpha.
vec4 surface_color() {
#if defined(CUTOUT)
    vec4 texel = color_texel(map_uv(color_transform));
    float alpha = texel.a * vertex_color.a;
    if (alpha < drawn_alphas.x || alpha >= drawn_alphas.y) discard;
    return vec4(decode_cutout(texel), max(alpha, least_alpha));
#elif defined(TEXTURE)
    return vec4(decode(color_texel(map_uv(color_transform)).rgb), 1.0);
#else
    return vec4(1.0);
#endif
}
