#version 330 core
// The visible pane, blended over the reflection: alpha x surface + (1 - alpha) x reflection.
#include "border.glsl"
#include "fog.glsl"
#include "shadow.glsl"

uniform vec4 color;
uniform vec3 normal;
uniform sampler2D color_map;
uniform float mip_bias;
uniform float shadow_catch;  // how much a shadow darkens the reflection too
uniform float haze;          // the share of the reflection that haze stands in for

in vec3 position;
in vec2 uv;
out vec4 pixel;

void main() {
    vec3 ray = normalize(position - view.eye);
    vec4 surface = color;
#if defined(CUTOUT)
    vec4 texel = texture(color_map, uv, mip_bias);
    surface *= vec4(decode_cutout(texel), texel.a);
#elif defined(TEXTURE)
    surface.rgb *= decode(texture(color_map, uv, mip_bias).rgb);
#endif
    float lit = lit_share(position, vec3(0.0));
#ifdef LIT
    surface.rgb = phong(position, normal, ray, surface.rgb, vec3(0.15), 60.0, lit);
#endif
    pixel = vec4(fogged(surface.rgb, fog_at(position)), 1.0) * surface.a;
    lit = lit_share_with_lamps(position, normal, brightness(light.color) * dot(normal, toward_light(position)), lit);
    pixel.a += (1.0 - pixel.a) * shadow_catch * max(1.0 - lit, 0.0) * inside_border();
#ifdef HAZE
    pixel += vec4(sky_haze(reflect(ray, normal)), 1.0) * (1.0 - pixel.a) * haze;
#endif
}
