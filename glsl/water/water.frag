#version 330 core
// Soft-edged water:
//   surface = mix(refraction, reflection, Fresnel)
//   pixel   = mix(what is behind, surface, clamp(thickness / shore)^2)
// SEE_THROUGH reads a copy of the scene for the refraction; without it the water is opaque.
// PLANAR reads the mirrored scene for the reflection; without it only the sky is reflected.
#include "depth.glsl"
#include "drift.glsl"
#include "fresnel.glsl"
#include "light.glsl"
#include "shadow.glsl"
#include "sky.glsl"
#include "waves.glsl"

uniform sampler2D ripples;  // an offset (DuDv) map in rg, and a normal map in ba
uniform sampler2D reflection_map;
uniform sampler2D scene_colors;
uniform sampler2D scene_depths;
uniform vec3 ripple_drift;
uniform vec2 ripple;        // strength, and 1 / size
uniform vec2 approximation; // the Fresnel offset, and the reflection's strength
uniform float alpha;
uniform float clarity;
uniform float shore;
uniform float half_size;

in vec3 position;
in vec4 fog;
out vec4 pixel;

// Two layers that flow across each other, so that the pattern changes as well as moves.
vec4 flowing_ripples() {
#ifdef RIPPLES
    const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);
    vec2 uv = position.xz * ripple.y;
    vec4 first = drifting(ripples, uv, vec2(0.0, 1.0), ripple_drift) - 128.0 / 255.0;
    vec4 second = drifting(ripples, TURN * uv * 0.43, vec2(-1.0, 0.0), ripple_drift) - 128.0 / 255.0;
    return ripple.x * (first + vec4(second.xy * TURN, second.zw * TURN));
#else
    return vec4(0.0);
#endif
}

// The length of the view ray from the surface to the scene at a pixel; negative if that is in front.
float thickness_at(ivec2 texel, float reach) {
    float stored = texelFetch(scene_depths, texel, 0).r;
    return stored < 1.0 ? reach * (linear_depth(stored) * gl_FragCoord.w - 1.0) : 1e9;
}

// From below, the sky is squeezed into a circle overhead, and around it the surface mirrors the deep.
vec3 from_below(vec3 ray, vec3 normal) {
    vec3 out_ray = refract(ray, -normal, WATER_INDEX);
    vec3 above = sky_color(position, normalize(out_ray + vec3(0.0, 1e-3, 0.0)));
    return mix(above, light.water * (1.3 + 6.0 * normal.x), exact_fresnel(dot(out_ray, normal)));
}

void main() {
    float reach = distance(position, view.eye);
    vec3 ray = (position - view.eye) / reach;
    vec4 flow = flowing_ripples();
    vec2 slope = -0.45 * flow.zw;
#ifdef WAVES
    // Waves are flattened before they get as small as pixels, as mipmaps flatten the ripples.
    float footprint = reach / (view.focal * max(abs(ray.y), 0.01));
    vec2 swell = wave_slope(position.xz) * (1.0 - smoothstep(0.15, 1.0, footprint * wave.y));
#else
    vec2 swell = vec2(0.0);
#endif
    vec3 normal = slope_normal(slope + swell);
    vec2 offset = 0.3 * flow.xy - swell;
    float presence = alpha * (1.0 - smoothstep(0.92, 1.0, max(abs(position.x), abs(position.z)) / half_size));

    vec3 refraction = light.water;
    float thickness = 1e9;
#ifdef SEE_THROUGH
    ivec2 texel = ivec2(gl_FragCoord.xy);
    // At an anti-aliased outline, the one stored depth may be that of the object in front.
    thickness = abs(thickness_at(texel, reach));
    float edge = clamp(thickness / max(shore, 1e-6), 0.0, 1.0);
    presence *= edge * edge;
    // The distortion fades with the water, and over its last pixels of depth, or the shore would show a seam.
    offset *= edge * edge * min(thickness * abs(ray.y) * view.focal / (12.0 * reach), 1.0);
    float bend = 0.7 * view.focal * min(thickness / reach, 0.12);
    ivec2 bent = clamp(ivec2(gl_FragCoord.xy + offset * bend), ivec2(0), ivec2(view.size) - 1);
    // What stands in front of the water must not be smeared into it.
    float bent_thickness = thickness_at(bent, reach);
    bent = bent_thickness > 0.0 ? bent : texel;
    float depth = (bent_thickness > 0.0 ? bent_thickness : thickness) * max(abs(ray.y), 0.02);
    // Beer's law along the bent ray. Red is lost first, and at the depth of `clarity` nothing is left.
    float way = min(depth / (refracted_cosine(ray.y) * max(clarity, 1e-9)), 1.0);
    vec3 passed = exp2(vec3(-7.5, -3.7, -3.1) * way) * (1.0 - way);
    refraction = mix(light.water, texelFetch(scene_colors, bent, 0).rgb, passed);
#endif

    vec3 reflected = reflect(ray, normal);
    reflected.y = abs(reflected.y);
#ifdef PLANAR
    // The mirrored scene has the same projection, so a point's reflection lies at its own pixel.
    vec2 shift = offset * vec2(0.1, 0.3) * view.focal * min(0.12 + 2.0 * abs(ray.y), 0.6);
    vec3 reflection = textureLod(reflection_map, (gl_FragCoord.xy + shift) / view.size, 0.0).rgb;
#else
    vec3 reflection = sky_color(position, reflected);
#endif

#ifdef EXACT_FRESNEL
    float fresnel = exact_fresnel(dot(ray, normal));
#else
    float fresnel = approximate_fresnel(dot(ray, normal), approximation.x);
    reflection *= approximation.y;
#endif
    float lit = lit_share(position, vec3(0.0));
    vec3 color = mix(refraction * (0.75 + 0.25 * lit), reflection, fresnel);
    color += light.color * lit * (0.6 + 4.0 * fresnel) * glint(dot(reflected, toward_light(position)), 900.0);
#ifdef UNDERWATER
    color = from_below(ray, normal);
#endif
    pixel = vec4(mix(min(color, 1.0), fog.rgb, fog.a), 1.0) * presence;
#ifdef FIELD
    pixel = vec4(thickness, fresnel, 0.0, 1.0);
#endif
}
