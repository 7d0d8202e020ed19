// A material's picture, which may cut holes in the surface.
#include "color.glsl"

uniform sampler2D color_map;
uniform vec4 color_placing;  // scale and offset

// Pictures are stored top row first, and a mesh counts v from the bottom.
vec2 placed(vec2 uv, vec4 placing) {
    return (uv * placing.xy + placing.zw) * vec2(1.0, -1.0);
}

vec3 surface_color(vec2 uv) {
#if defined(CUTOUT)
    vec4 texel = texture(color_map, placed(uv, color_placing), -0.5);
    if (texel.a < 0.45) discard;
    return decode_cutout(texel);
#elif defined(TEXTURE)
    return decode(texture(color_map, placed(uv, color_placing), -0.5).rgb);
#else
    return vec3(1.0);
#endif
}
