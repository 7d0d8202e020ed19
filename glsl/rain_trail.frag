#version 330 core
// A trail wipes the fog away: lod = fog level x (1 - trail).
#include "rain_path.glsl"

uniform sampler2D mips;
uniform vec2 picture_size;
uniform float fog_level;

in vec2 offset;
flat in vec4 trail;
flat in vec3 wiggle;
out vec4 pixel;

void main() {
    float along = -offset.y / trail.x;
    float behind = trail.y - along;
    // It narrows with distance from the drop, as the fog creeps back.
    float half_width = trail.z * (0.85 - 0.4 * behind);
    float across = offset.x - wiggle_at(wiggle, along);
    float wiped = clamp((half_width - abs(across)) / (0.35 * half_width + 1.0), 0.0, 1.0);
    wiped *= trail.w * smoothstep(0.0, 0.12, along);
    // The film of water that is left bends the view a little.
    vec2 uv = (gl_FragCoord.xy - vec2(0.6 * across, 0.0)) / picture_size;
    pixel = textureLod(mips, uv, fog_level * (1.0 - wiped)) * min(2.5 * wiped, 1.0);
#ifdef FIELD
    pixel = vec4(wiped);
#endif
}
