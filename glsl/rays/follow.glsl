// The light that comes back along a ray: from an object, off a mirror, or from far away.
#include "brdf.glsl"
#include "depth_layers.glsl"
#include "environment.glsl"
#include "panes.glsl"
#include "shadow.glsl"
#include "sky_shadow.glsl"

// What is reflected twice is cut off here, or a sun would sparkle from single texels.
const float BRIGHTEST_BOUNCE = 4.0;

uniform samplerCube far_map;  // land, water and distant objects, with alpha 0 where the sky shows
uniform vec3 map_centre;      // of that and of `pane_map`

// Whether the last ray met an object or a mirror, other than glass.
bool was_stopped;

// What a surface sends in all directions alike. `sky` is the open sky's light on it.
vec3 matt_light(vec3 position, Surface surface, vec3 sky) {
    vec3 lamp = light.color * max(dot(surface.normal, toward_light(position)), 0.0) * past_objects_roughly(position, surface.normal);
    lamp += matt_lamp_light(position, surface.normal);
    // Some of the sky that is hidden comes back off whatever hides it.
    vec3 open = sky_visibility(position, surface.normal, surface.normal, 0.7, STRONG_LIGHTS);
    sky *= mix(0.4 * surface.color, vec3(1.0), open);
    vec3 around = surface.kind == LIT_BY_SKY ? sky : ambient(surface.normal);
    return surface.color * (surface.kind == GLOWING ? vec3(1.0) : (1.0 - surface.amount) * (around + lamp));
}

// The light along a ray, premultiplied: its alpha is 0 if the ray goes straight to the sky. It meets nothing beyond
// `limit`, and at most so many things. Glass counts as a third of one: it tints the ray and reflects the sky, but does not bend it.
vec4 follow(vec3 origin, vec3 ray, float roughness, float limit, int bounces) {
    vec3 color = vec3(0.0);
    vec3 left = vec3(1.0);
    int thirds = 3 * bounces;
    was_stopped = false;
    do {
        vec4 pane = nearest_pane(origin, ray, limit);
        float along = march(origin, ray, pane.w);
        if (along >= limit) {
            thirds = 0;
        } else if (along < pane.w) {
            origin += along * ray;
            Surface surface = layer_surface(origin);
            surface.normal = faceforward(surface.normal, ray, surface.normal);
            bool is_glass = surface.kind == CLEAR;
            vec3 mirrored = reflect(ray, surface.normal);
            // A curved surface spreads a bundle of rays further, and a rough surface's are few.
            float spread = min(length(vec2(1.6 * roughness, surface.roughness)), 1.0);
            vec3 sky = sky_light(is_glass ? mirrored : surface.normal, is_glass ? spread : 1.0);
            vec3 head_on = mix(vec3(is_glass || surface.kind == LIT_BY_SKY ? 0.04 : 0.0), surface.color, surface.amount);
            float edge = grazing(-dot(ray, surface.normal)) * (1.0 - surface.roughness) * (1.0 - surface.roughness);
            vec3 reflected = mix(head_on, vec3(1.0), greatest(head_on) > 0.0 ? edge : 0.0);
            if (is_glass) {
                color += left * reflected * min(sky, BRIGHTEST_BOUNCE);
                left *= (1.0 - reflected) * surface.color;
                origin = lifted(origin, -surface.normal);
                thirds -= 1;
            } else {
                color += left * matt_light(origin, surface, sky);
                left *= reflected;
                roughness = spread, ray = mirrored, origin = lifted(origin, surface.normal);
                thirds -= 3, was_stopped = true;
            }
        } else {
            origin += along * ray;
            vec4 on_pane = textureLod(pane_map, origin - map_centre, 0.0);
            color += left * on_pane.rgb;
            left *= 1.0 - on_pane.a;
            ray = reflect(ray, pane.xyz);
            thirds -= 3, was_stopped = true;
        }
    } while (thirds > 0 && greatest(left) > 0.15);
    vec4 far = textureLod(far_map, ray, 0.0);
    vec3 sky = min(sky_light(ray, roughness), BRIGHTEST_BOUNCE);
    return left == vec3(1.0) && !was_stopped ? far : vec4(color + left * (far.rgb + (1.0 - far.a) * sky), 1.0);
}
