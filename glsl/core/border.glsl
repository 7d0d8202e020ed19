// On a transparent background, reflections and shadows fade out before the picture's border would cut them off.
#include "view.glsl"

uniform float border_fade;  // over this share of the picture's height; 0 for not at all

float inside_border() {
    vec2 inside = min(gl_FragCoord.xy, view.size - gl_FragCoord.xy) / view.size.y;
    return border_fade > 0.0 ? smoothstep(0.1 * border_fade, border_fade, min(inside.x, inside.y)) : 1.0;
}
