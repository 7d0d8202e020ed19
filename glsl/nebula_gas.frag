#version 330 core
// The nebula's clouds, as display values on one face of a cube map: swirled fractal noise, read as
// the density of glowing gas, its hue, and the dust in front of it.
#include "color.glsl"
#include "noise.glsl"

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec4 broad = fractal4(0.9 * direction + 3.1, 2, 0.5);
    vec4 fine = fractal4(1.7 * direction + 0.3 * broad.xyz, 7, 0.58);
    float density = smoothstep(-0.9, 1.2, 0.55 * broad.w + 0.6 * fine.x + 0.12);
    float hue = 0.75 * broad.x + 0.35 * fine.y;
    vec3 gas = mix(vec3(0.02, 0.42, 0.75), vec3(0.22, 0.08, 0.72), smoothstep(-0.65, -0.1, hue));
    gas = mix(gas, vec3(0.85, 0.07, 0.38), smoothstep(-0.1, 0.35, hue));
    gas = mix(gas, vec3(1.0, 0.38, 0.08), smoothstep(0.35, 0.85, hue));
    float filaments = 1.0 - min(abs(fine.z + 0.4 * fine.x) * 2.2, 1.0);
    float core = density * density;
    vec3 color = vec3(0.006, 0.008, 0.035) + gas * core * (0.75 + 0.5 * filaments * filaments)
        + vec3(1.0, 0.85, 0.75) * 0.75 * core * core * core;
    float dust = smoothstep(0.15, 0.95, fine.w + 0.35 * broad.y);
    pixel = vec4(encode(shoulder(color * (1.0 - 0.88 * dust))), 1.0 - dust);
}
