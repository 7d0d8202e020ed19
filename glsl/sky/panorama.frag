#version 330 core
// One face of a cube map, from an equirectangular panorama whose middle lies towards -Z.
#include "color.glsl"

uniform sampler2D panorama;
uniform float exposure;
uniform float is_photo;  // 1 for an ordinary photo, which is mirrored behind the viewer to hide its edges

in vec3 ray;
out vec4 pixel;

void main() {
    const float PI = 3.14159265;
    vec3 direction = normalize(ray);
    // At a pole both of atan's arguments could be 0, where it is undefined.
    vec2 uv = vec2(0.5 + atan(direction.x, 1e-9 - direction.z) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
    uv = mix(uv, 0.5 + 0.5 * direction.xy * vec2(1.0, -1.0), is_photo);
    // The picture repeats sideways only.
    float margin = 0.5 / float(textureSize(panorama, 0).y);
    vec3 color = textureLod(panorama, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), 0.0).rgb;
    pixel = vec4(exposure == 1.0 ? color : encode(min(decode_exactly(color) * exposure, 1.0)), 1.0);
}
