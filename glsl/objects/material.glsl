// A material's picture, whose alpha may cut holes in the surface (CUTOUT) and make it partly clear (BLEND).
#include "color.glsl"

uniform sampler2D color_map;
uniform vec4 color_placing;  // scale and offset
uniform vec2 drawn_alphas;   // the range that this pass draws

// Pictures are stored top row first, and a mesh counts v from the bottom.
vec2 placed(vec2 uv, vec4 placing) {
    return (uv * placing.xy + placing.zw) * vec2(1.0, -1.0) + vec2(0.0, 1.0);
}

// In linear light, with straight alpha.
vec4 surface_color(vec2 uv) {
#if defined(CUTOUT)
    vec4 texel = texture(color_map, placed(uv, color_placing), -0.5);
    if (texel.a < drawn_alphas.x || texel.a >= drawn_alphas.y) discard;
    return vec4(decode_cutout(texel), texel.a);
#elif defined(TEXTURE)
    return vec4(decode(texture(color_map, placed(uv, color_placing), -0.5).rgb), 1.0);
#else
    return vec4(1.0);
#endif
}
