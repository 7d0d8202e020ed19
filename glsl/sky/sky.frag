#version 330 core
// What lies behind everything: the sky, the photo, or the murk under water.
#include "light.glsl"
#include "sky.glsl"

uniform sampler2D backdrop;
uniform float opacity;  // 0 for a transparent background

in vec3 ray;
out vec4 pixel;

void main() {
#if defined(BACKDROP)
    vec3 color = decode(texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0).rgb);
#elif defined(UNDERWATER)
    vec3 color = murk(normalize(ray));
#elif defined(SKY_DAY) || defined(SKY_STUDIO)
    vec3 color = dither(sky_color(view.eye, normalize(ray)), gl_FragCoord.xy);
#else
    vec3 color = sky_color(view.eye, ray);
#endif
    pixel = vec4(true_color(color), 1.0) * opacity;
}
