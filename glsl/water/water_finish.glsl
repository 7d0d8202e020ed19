// All that the article leaves out: glitter, the view from below, foam, fog, and the water's outer edge.
#include "absorption.glsl"
#include "foam.glsl"
#include "fresnel.glsl"
#include "shadow.glsl"
#include "sky.glsl"
#include "water_surface.glsl"

uniform float alpha;
uniform float half_size;

in vec4 fog;
flat in float unclouded;

struct Shading {
    vec3 color;
    vec3 refraction;
    float fresnel;
    float lit;
    float thickness;
};

// A ripple that leans far over reflects more water, and so the sky again.
vec3 reflected_ray(Surface surface) {
    vec3 ray = reflect(surface.ray, surface.normal);
    return vec3(ray.x, abs(ray.y), ray.z);
}

// From below, the sky is squeezed into a circle overhead, and around it the surface mirrors the deep.
vec3 from_below(Surface surface) {
    vec3 out_ray = refract(surface.ray, -surface.normal, WATER_INDEX);
    vec3 above = sky_color(position, normalize(out_ray + vec3(0.0, 1e-3, 0.0)));
    float tilt = dot(surface.normal.xz, surface.ray.xz);
    return mix(above, light.water * max(1.5 + 14.0 * tilt, 0.4), exact_fresnel(dot(out_ray, surface.normal)));
}

// The pixel, premultiplied. `edge` is the shore's fade.
vec4 finished(Surface surface, Shading shading, float edge) {
    float glitter = glint(dot(reflected_ray(surface), toward_light(position)), 900.0);
    vec3 color = shading.color + light.color * shading.lit * unclouded * (0.6 + 4.0 * shading.fresnel) * glitter;
#ifdef UNDERWATER
    color = from_below(surface);
#endif
#ifdef EXACT_REFRACTION
    // The shore fades into the bent view. The straight one would show as a ghost beside whatever stands in the water.
    color = mix(shading.refraction, color, edge);
    edge = 1.0;
#endif
    vec4 pixel = vec4(mix(min(color, 1.0), fog.rgb, fog.a), 1.0) * edge;
#ifdef CLEAR
    // A mirror or chrome has no copy of the scene, so the bed is blended in, as if it lay two units down.
    float through = (1.0 - shading.fresnel) * (1.0 - fog.a) * transmitted(2.0 / refracted_cosine(surface.ray.y)).g;
    pixel -= vec4(light.water, 1.0) * 0.8 * through;
#endif
#ifdef FOAM
    vec3 white = shoulder(0.85 * (light.from_above + light.color * shading.lit * max(toward_light(position).y, 0.2)));
    pixel = mix(pixel, vec4(mix(white, fog.rgb, fog.a), 1.0), foam_cover(surface, shading.thickness));
#endif
#ifdef FIELD
    return vec4(shading.thickness, shading.fresnel, 0.0, 1.0);
#else
    return pixel * alpha * (1.0 - smoothstep(0.92, 1.0, max(abs(position.x), abs(position.z)) / half_size));
#endif
}
