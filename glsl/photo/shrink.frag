#version 330 core
// Scales a picture down by averaging all that each new pixel covers. A photo is averaged in LINEAR_LIGHT, or a fine
// pattern would darken. Its alpha is premultiplied.
#include "color.glsl"

uniform sampler2D picture;
uniform vec2 new_size;

out vec4 pixel;

void main() {
    vec2 covered = vec2(textureSize(picture, 0)) / new_size;
    vec2 low = floor(gl_FragCoord.xy) * covered, high = min(low + covered, vec2(textureSize(picture, 0)));
    // Past 64 texels a side, a sample of them will do. An odd stride meets both halves of a fine pattern.
    ivec2 stride = 1 + 2 * ivec2(covered / 64.0);
    pixel = vec4(0.0);
    float total = 0.0;
    for (int y = int(low.y); float(y) < high.y; y += stride.y) {
        for (int x = int(low.x); float(x) < high.x; x += stride.x) {
            vec4 texel = texelFetch(picture, ivec2(x, y), 0);
#ifdef LINEAR_LIGHT
            texel.rgb = decode_exactly(texel.rgb / max(texel.a, 1e-3)) * texel.a;
#endif
            vec2 overlap = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            pixel += texel * overlap.x * overlap.y;
            total += overlap.x * overlap.y;
        }
    }
    pixel /= total;
#ifdef LINEAR_LIGHT
    pixel.rgb = encode(pixel.rgb / max(pixel.a, 1e-3)) * pixel.a;
#endif
}
