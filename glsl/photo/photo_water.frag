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
uniform vec3 water_color;
uniform vec3 flow;
uniform vec3 shimmer_flow;
uniform float waterline, edge, offset, stretch, distortion, noise_scale, tint, shimmer, alpha;

in vec2 uv;
out vec4 pixel;

void main() {
    const vec2 DOWN = vec2(0.0, 1.0);
    vec4 n = drifting(noise, uv * noise_scale, DOWN, flow);
    // The nearer the water, the larger its ripples look.
    float nearness = max(0.0, (uv.y - waterline) / max(1.0 - waterline, 1e-4));
    vec2 shift = (2.0 * n.rg - 1.0) * distortion * nearness;
    vec4 mirrored = textureLod(picture, vec2(0.5 + (uv.x - 0.5) * stretch, 2.0 * waterline + offset - uv.y) + shift, 0.0);
    // Where the photo is transparent, its colour means nothing.
    vec3 water = mirrored.rgb + (1.0 - mirrored.a) * water_color;
    water = mix(water, water_color, n.g * tint);
    water += shimmer * drifting(noise, uv * noise_scale, DOWN, shimmer_flow).b;
    water = rained_on(water, uv);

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
