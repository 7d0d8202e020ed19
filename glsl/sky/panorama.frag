#version 330 core
// One face of a cube map, from an equirectangular panorama.
#include "color.glsl"
#include "panorama.glsl"

uniform sampler2D panorama;
uniform float exposure;
uniform float is_photo;  // 1 for an ordinary photo, which is mirrored behind the viewer to hide its edges

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec3 color = panorama_color(panorama, mix(panorama_uv(direction), 0.5 + 0.5 * direction.xy * vec2(1.0, -1.0), is_photo));
    pixel = vec4(exposure == 1.0 ? color : encode(min(decode_exactly(color) * exposure, 1.0)), 1.0);
}
