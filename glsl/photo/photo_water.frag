#version 330 core
// Water on a photo, after Gio, "Dynamic Water Reflections In Prerendered Scenes" (Clockwork Chilli, 2016).
// It is in display values, with v running downward and the waterline at h:
//   n          = noise at 2 uv, flowing down
//   reflection = photo at (u stretched, 2h + offset - v) + (2 n.rg - 1) x distortion x (v - h) / (1 - h)
//   water      = mix(reflection, colour, n.g x tint) + shimmer x finer noise
//   pixel      = mix(photo, water, mask)
#include "drift.glsl"
#include "water_plane.glsl"

uniform sampler2D picture;  // premultiplied, and mirrored beyond its edges
uniform sampler2D mask;
uniform sampler2D noise;
uniform vec3 water_color;   // (0.3, 0.5, 1) in the article
uniform vec3 flow;          // 0.01 repeats a second, as `drifting` takes it
uniform vec3 shimmer_flow;  // 0.02
uniform float waterline;    // 0.5
uniform float offset;       // 0.035
uniform float stretch;      // 0.95
uniform float noise_scale;  // 2
uniform float distortion;   // 0.15
uniform float tint;         // 0.6
uniform float shimmer;      // 0.15
uniform float edge, alpha;  // not in the article

in vec2 uv;
out vec4 pixel;

void main() {
    const vec2 DOWN = vec2(0.0, 1.0);
    // 1. Noise, flowing down. Its red and green shift the reflection.
    vec4 n = drifting(noise, uv * noise_scale, DOWN, flow);
    // The nearer the water, the larger its ripples look.
    float nearness = max(0.0, (uv.y - waterline) / max(1.0 - waterline, 1e-4));
    vec2 shift = (2.0 * n.rg - 1.0) * distortion * nearness;
    // 2. The reflection is the photo, mirrored at the waterline.
    vec4 mirrored = textureLod(picture, vec2(0.5 + (uv.x - 0.5) * stretch, 2.0 * waterline + offset - uv.y) + shift, 0.0);
    // Where the photo is transparent, its colour means nothing.
    vec3 water = mirrored.rgb + (1.0 - mirrored.a) * water_color;
    // 3. Mix in the water's colour, and add a finer noise.
    water = mix(water, water_color, n.g * tint);
    water += shimmer * drifting(noise, uv * noise_scale, DOWN, shimmer_flow).b;
    water = rained_on(water, uv);  // not in the article

    // 4. The mask chooses photo or water. The article's is the photo's alpha.
#ifdef MASK
    float wet = texture(mask, uv).r;
#else
    float wet = smoothstep(0.0, max(edge, 1e-5), uv.y - waterline);
#endif
    // The photo's own alpha has taken that much of its colour away already.
    vec4 dry = texture(picture, uv);
    wet *= alpha;
    pixel = dry * min((1.0 - wet) / max(dry.a, 1e-3), 1.0) + vec4(water, 1.0) * wet;
#ifdef INSPECT
    pixel = vec4(wet);
#endif
}
