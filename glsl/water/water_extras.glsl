// All that the water's article leaves out: other reflections and refractions, shadows, glitter, the view from below,
// foam, fog, and the water's outer edge.
#include "exact_fresnel.glsl"
#include "exact_refraction.glsl"
#include "foam.glsl"
#include "shadow.glsl"
#include "sky.glsl"
#include "water_surface.glsl"

uniform float opacity;
uniform float half_size;

in vec4 fog;
flat in float unclouded;

// From below, the sky is squeezed into a circle overhead, and around it the surface mirrors the deep.
vec3 from_below(Water water) {
    vec3 out_ray = refract(water.ray, -water.normal, WATER_INDEX);
    vec3 above = sky_color(position, normalize(out_ray + vec3(0.0, 1e-3, 0.0)));
    float tilt = dot(water.normal.xz, water.ray.xz);
    return mix(above, light.water * max(1.5 + 14.0 * tilt, 0.4), exact_fresnel(dot(out_ray, water.normal)));
}

// Replaces what the scene asks to have done another way. The compiler drops the work that is then unused.
void add_extras(inout Water water, float reflection_strength) {
#if !defined(PLANAR) && defined(SKY_DAY)
    water.reflection = reflection_strength * shoulder(fake_sky_reflection(position, water.normal, water.ray));
#elif !defined(PLANAR)
    water.reflection = reflection_strength * sky_color(position, reflected_upward(water.ray, water.normal));
#endif
#ifdef EXACT_FRESNEL
    water.fresnel = exact_fresnel(dot(water.ray, water.normal));
#endif
#ifdef EXACT_REFRACTION
    water.refraction = exact_refraction(water);
#endif
    water.lit = lit_share(position, vec3(0.0));
    water.refraction *= 0.75 + 0.25 * water.lit;
}

// `pixel` is premultiplied.
vec4 finished(Water water, vec4 pixel) {
    // The inspector can stop at each of the article's terms.
#if defined(UNTIL_REFLECTION)
    return vec4(water.reflection, 1.0);
#elif defined(UNTIL_REFRACTION)
    return vec4(water.refraction, 1.0);
#elif defined(UNTIL_FRESNEL)
    return vec4(mix(water.refraction, water.reflection, water.fresnel), 1.0);
#elif defined(UNTIL_SHORE)
    return pixel;
#endif
    vec3 reflected = reflected_upward(water.ray, water.normal);
    vec3 glitter = light.color * (water.lit * unclouded * glint(dot(reflected, toward_light(position)), 900.0));
#ifdef LAMPS
    for (int number = 0; number < int(lamps.count); number++) {
        vec3 to_lamp;
        vec3 lamp = lamp_light(number, position, vec3(0.0, 1.0, 0.0), 1, to_lamp);
        glitter += lamp * glint(dot(reflected, to_lamp), 900.0);
    }
#endif
    pixel.rgb += glitter * (water.shore * (0.6 + 4.0 * water.fresnel));
#ifdef UNDERWATER
    pixel.rgb = from_below(water) * water.shore;
#endif
#ifdef EXACT_REFRACTION
    // The shore fades into the bent view. The straight one would show as a ghost beside whatever stands in the water.
    pixel += vec4(water.refraction, 1.0) * (1.0 - water.shore);
#endif
    pixel.rgb = mix(min(pixel.rgb, light.brightest * pixel.a), fog.rgb * pixel.a, fog.a);
#ifdef FOAM
    vec3 white = shoulder(0.85 * (light.from_above + light.color * water.lit * max(toward_light(position).y, 0.2)));
    pixel = mix(pixel, vec4(mix(white, fog.rgb, fog.a), 1.0), foam_cover(water));
#endif
#ifdef INSPECT
    return vec4(water.thickness, water.fresnel, water.shore, 1.0);
#else
    return pixel * opacity * (1.0 - smoothstep(0.92, 1.0, max(abs(position.x), abs(position.z)) / half_size));
#endif
}
