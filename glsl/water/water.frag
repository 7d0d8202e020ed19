#version 330 core
// Soft-edged water, after X-Tatic, "Realistic Soft Edged Water In XNA" (Sgt. Conker, 2009):
//   surface = mix(refraction, reflection, Fresnel)
//   pixel   = mix(what is behind, surface, clamp(thickness / shore)^2)
// Only the camera's own view has a copy of the scene (SEE_THROUGH) and a mirrored one (PLANAR).
#include "absorption.glsl"
#include "depth.glsl"
#include "exact_refraction.glsl"
#include "fresnel.glsl"
#include "water_finish.glsl"

uniform sampler2D reflection_map;
uniform sampler2D scene_colors;  // `scene_depths` is declared in foam.glsl, which reads it too
uniform vec2 approximation;  // the Fresnel offset, and the reflection's strength
uniform float shore;

out vec4 pixel;

// The length of the view ray from the surface to the scene at a pixel; negative if that is in front.
float thickness_at(Surface surface, ivec2 texel) {
    float stored = texelFetch(scene_depths, texel, 0).r;
    return stored < 1.0 ? surface.reach * (linear_depth(stored) * gl_FragCoord.w - 1.0) : 1e9;
}

// The copy of the scene, shifted by the ripples. What stands in front of the water must not be smeared into it.
vec3 shifted_refraction(Surface surface, float thickness) {
    vec2 shift = surface.offset * 0.7 * view.focal * min(thickness / surface.reach, 0.12);
    ivec2 shifted = clamp(ivec2(gl_FragCoord.xy + shift), ivec2(0), ivec2(view.size) - 1);
    float found = thickness_at(surface, shifted);
    float depth = (found > 0.0 ? found : thickness) * max(abs(surface.ray.y), 0.02);
    vec3 color = texelFetch(scene_colors, found > 0.0 ? shifted : ivec2(gl_FragCoord.xy), 0).rgb;
    return absorbed(color, depth / refracted_cosine(surface.ray.y));
}

void main() {
    // 1. Flowing maps give the surface a normal, and an offset that distorts both pictures.
    Surface surface = surface_here();

    // 2. The scene's depth gives the water's thickness. Where it is thin, the water fades out: the soft shore.
    float thickness = 1e9;
#ifdef SEE_THROUGH
    thickness = abs(thickness_at(surface, ivec2(gl_FragCoord.xy)));
#endif
    float edge = clamp(thickness / max(shore, 1e-6), 0.0, 1.0);
    edge *= edge;
    // The distortion fades with it, and over its last pixels of depth, or the shore would show a seam.
    surface.offset *= edge * min(thickness * abs(surface.ray.y) * view.focal / (12.0 * surface.reach), 1.0);

    // 3. The refraction.
#if defined(EXACT_REFRACTION)
    vec3 refraction = exact_refraction(surface);
#elif defined(SEE_THROUGH)
    vec3 refraction = shifted_refraction(surface, thickness);
#else
    vec3 refraction = light.water;
#endif

    // 4. The reflection. The mirrored scene has the same projection, so a point's reflection lies at its own pixel.
#ifdef PLANAR
    vec2 shift = surface.offset * vec2(0.1, 0.3) * view.focal * min(0.12 + 2.0 * abs(surface.ray.y), 0.6);
    vec3 reflection = textureLod(reflection_map, (gl_FragCoord.xy + shift) / view.size, 0.0).rgb;
#else
    vec3 reflection = sky_color(position, reflected_ray(surface));
#endif

    // 5. The Fresnel term mixes the two, by the angle of view.
#ifdef EXACT_FRESNEL
    float fresnel = exact_fresnel(dot(surface.ray, surface.normal));
#else
    float fresnel = approximate_fresnel(dot(surface.ray, surface.normal), approximation.x);
    reflection *= approximation.y;
#endif
    float lit = lit_share(position, vec3(0.0));
    vec3 color = mix(refraction * (0.75 + 0.25 * lit), reflection, fresnel);

    // 6. The surface is blended over the scene by the shore's fade.
    pixel = finished(surface, Shading(color, refraction, fresnel, lit, thickness), edge);
}
