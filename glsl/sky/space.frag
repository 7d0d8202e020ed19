#version 330 core
// One face of the calm sky of space. What lies behind the scene is dark. What lies above it is bright, with large,
// crisp shapes, since those are what make a floor look like a mirror and a ring like chrome.
#include "color.glsl"

in vec3 ray;
out vec4 pixel;

float bell(float x) {
    return exp(-x * x);
}

// A banded planet over `behind`, with its cover in alpha. `size` is the sine of its radius in the sky.
vec4 with_planet(vec4 behind, vec3 direction, vec3 middle, float size, vec3 sun, vec3 dark, vec3 bright) {
    vec3 aside = (direction - middle * max(dot(direction, middle), 0.0)) / size;
    float radius = length(aside);
    vec3 normal = aside / max(radius, 1.0) - middle * sqrt(max(1.0 - radius * radius, 0.0));
    float latitude = dot(normal, vec3(0.28, 0.95, 0.1));
    vec3 ground = mix(dark, bright, 0.5 + 0.3 * sin(8.0 * latitude) + 0.2 * sin(19.0 * latitude + 1.0));
    float lit = smoothstep(-0.15, 0.9, dot(normal, sun));
    float cover = clamp((1.0 - radius) * size / 0.004 + 0.5, 0.0, 1.0);
    vec3 air = vec3(0.1, 0.22, 0.5) * lit * exp(-14.0 * abs(radius - 1.0));
    return mix(behind, vec4(ground * lit + vec3(0.002, 0.004, 0.014), 1.0), cover) + vec4(air, 0.0);
}

void main() {
    vec3 direction = normalize(ray);
    vec3 light = vec3(0.002, 0.003, 0.011) + vec3(0.005, 0.012, 0.042) * bell((direction.y + 0.02) / 0.3);
    // The galaxy's band.
    float height = dot(direction, vec3(0.05, 0.975, 0.22));
    light += vec3(0.14, 0.22, 0.4) * bell((height - 0.27) / 0.19) + vec3(0.8, 0.8, 0.8) * bell((height - 0.5) / 0.17);

    vec4 sky = vec4(light, 0.0);
    sky = with_planet(sky, direction, normalize(vec3(0.45, 0.6, 0.7)), 0.5, normalize(vec3(-0.3, -0.3, -0.9)),
        vec3(0.7, 0.8, 0.95), vec3(1.0));
    sky = with_planet(sky, direction, normalize(vec3(0.17, -0.1, -0.97)), 0.075, normalize(vec3(0.6, 0.7, 0.25)),
        vec3(0.3, 0.2, 0.15), vec3(0.6, 0.52, 0.44));
    // Alpha is how much of the stars gets through.
    pixel = vec4(encode(min(sky.rgb, 1.0)), 0.6 * (1.0 - sky.a));
}
