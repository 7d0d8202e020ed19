#version 330 core
// The nebula's clouds, as display values on one face of a cube map: swirled fractal noise, read as
// the density of glowing gas, its hue, and the dust in front of it.
#include "color.glsl"
#include "noise.glsl"

in vec3 ray;
out vec4 pixel;

void main() {
    vec3 direction = normalize(ray);
    vec4 broad = fractal4(0.7 * direction + 3.1, 2, 0.5);
    vec4 fine = fractal4(1.5 * direction + 0.1 * broad.xyz, 7, 0.62);
    // The gas gathers in a tilted band, brighter above than below. Chrome needs such large shapes to show.
    float off_band = dot(direction, vec3(0.36, 0.9, -0.25)) - 0.18 + 0.2 * broad.w;
    float band = exp(-6.0 * off_band * off_band);
    float density = smoothstep(-0.35, 1.72, 0.85 * band + 0.42 * fine.x + 0.12 * (direction.y + direction.z) + 0.12);
    float hue = 0.55 * broad.x + 0.3 * fine.y + 0.75 * band - 0.25 * direction.x - 0.42;
    vec3 gas = mix(vec3(0.02, 0.5, 0.95), vec3(0.16, 0.12, 0.95), smoothstep(-0.65, -0.15, hue));
    gas = mix(gas, vec3(0.9, 0.08, 0.45), smoothstep(-0.1, 0.35, hue));
    gas = mix(gas, vec3(1.0, 0.4, 0.08), smoothstep(0.35, 0.85, hue));
    float filaments = 1.0 - min(abs(fine.z + 0.4 * fine.x) * 2.2, 1.0);
    float core = density * density;
    vec3 color = vec3(0.004, 0.007, 0.03) + gas * (0.12 * density + core * (0.75 + 0.3 * filaments * filaments))
        + vec3(1.0, 0.88, 0.8) * 0.55 * core * core * core;
    float dust = smoothstep(0.15, 1.1, fine.w + 0.3 * broad.y);
    pixel = vec4(encode(shoulder(color * (1.0 - 0.85 * dust))), 1.0 - dust);
}
