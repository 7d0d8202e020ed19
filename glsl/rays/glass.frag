#version 330 core
// What is seen through glass. The view ray is bent at each of four peeled layers of glass surfaces (Wyman 2005 bends it
// at two), and then followed on. For a solid, a surface's `amount` is 1 / its index of refraction, and where a ray
// ENTERS its colour says how fast light is absorbed. For THIN glass, `amount` is the share that passes.
#define PAST_GLASS
#include "depth.glsl"
#include "follow.glsl"
#include "screen.glsl"

uniform sampler2D second_layer, third_layer, fourth_layer;
uniform sampler2D scene_colors, scene_depths;  // the view without its glass
uniform float glass_size;                      // the unit of absorption, and the longest way through
uniform float sky_opacity;                     // 0 for a transparent background
uniform bool shows_sky;                        // the view's background is the sky that lights it
uniform bool is_in_mirror;                     // then the view has no sky beyond the mirror's outline

out vec4 pixel;

// The ray so far.
vec3 origin, heading;
vec3 added = vec3(0.0), left = vec3(1.0);
vec3 absorption = vec3(0.0);
float roughness = 0.0;
float free_way = EMPTY;  // before it meets an object, where that is known
bool is_inside = false, is_bent = false, has_left = false, is_reflected = false, is_done = false;

// A place on the screen from 0 to 1, and its depth.
vec3 on_screen(vec4 point) {
    vec4 clip = view.view_projection * point;
    return vec3(0.5 + 0.5 * clip.xy / max(clip.w, 1e-9), clip.w);
}

float scene_depth(vec2 place) {
    float stored = textureLod(scene_depths, place, 0.0).r;
    return stored < 1.0 ? linear_depth(stored) : EMPTY;
}

// Frosted glass reads a blurred mip level.
vec4 scene_color(vec2 place) {
    return textureLod(scene_colors, place, log2(1.0 + 0.16 * roughness * roughness * view.focal));
}

float frost(Surface surface) {
    return surface.kind == THIN ? surface.roughness : frosted(surface.roughness, 1.0 / surface.amount);
}

void cross_surface(Surface surface) {
    vec3 normal = faceforward(surface.normal, heading, surface.normal);
    if (surface.kind == THIN || surface.kind == LEAVES && !is_inside) return;
    vec3 bent = refract(heading, normal, surface.kind == ENTERS ? surface.amount : 1.0 / surface.amount);
    is_bent = true;
    // Past the critical angle, all light is reflected.
    is_reflected = dot(bent, bent) == 0.0;
    heading = is_reflected ? reflect(heading, normal) : normalize(bent);
    if (is_reflected) return;
    is_inside = surface.kind == ENTERS;
    absorption = is_inside ? 8.0 * surface.color / (1.004 - surface.color) / glass_size : vec3(0.0);
}

// A surface behind the nearest reflects the sky, and tints what passes. The nearest does both in `object.frag`.
void shade_surface(Surface surface, vec3 arriving) {
    vec3 normal = faceforward(surface.normal, arriving, surface.normal);
    // Schlick's term takes the angle in air, which is the wider.
    float reflected = mix(0.04, 1.0, grazing(min(-dot(arriving, normal), abs(dot(heading, normal)))));
    added += left * reflected * min(sky_light(reflect(arriving, normal), max(surface.roughness, roughness)), BRIGHTEST_BOUNCE);
    left *= 1.0 - reflected;
    left *= surface.kind == THIN || surface.kind == LEAVES && has_left ? surface.color * surface.color : vec3(1.0);
    added += surface.kind == THIN ? left * (1.0 - surface.amount) * sky_light(normal, 1.0) : vec3(0.0);
    left *= surface.kind == THIN ? surface.amount : 1.0;
    has_left = has_left || surface.kind == LEAVES;
    roughness = max(roughness, frost(surface));
}

// A layer's normal between its texels, or else a lens would magnify them. A crease stays sharp.
vec3 smooth_normal(sampler2D layer, vec2 place, vec3 nearest) {
    vec2 share = fract(place * view.size - 0.5);
    vec3 sum = 1e-3 * nearest;
    for (int corner = 0; corner < 4; corner++) {
        vec2 side = vec2(corner & 1, corner >> 1);
        vec4 texel = textureLod(layer, place + (side - 0.5) / view.size, 0.0);
        vec2 weights = mix(1.0 - share, share, side);
        vec3 normal = unpacked_normal(texel);
        sum += texel.x < EMPTY && dot(normal, nearest) > 0.9 ? weights.x * weights.y * normal : vec3(0.0);
    }
    return normalize(sum);
}

// Finds where the ray leaves the space between two layers, by doubling a step and then halving it.
void go_between(sampler2D front, sampler2D back) {
    vec3 start = on_screen(vec4(origin, 1.0));
    vec4 texel = textureLod(back, start.xy, 0.0);
    is_done = is_done || texel.x >= EMPTY;
    float short_of = 0.0, past = EMPTY;
    float along = is_reflected ? 0.02 * glass_size : clamp(texel.x - start.z, 1e-3 * glass_size, glass_size);
    bool meets_layer = true, meets_scene = false, comes_back = false;
    vec4 before = texel;
    for (int tries = is_done ? 0 : 12; tries > 0; tries--) {
        vec3 at = on_screen(vec4(origin + along * heading, 1.0));
        vec4 near = textureLod(front, at.xy, 0.0), far = textureLod(back, at.xy, 0.0);
        float solid = scene_depth(at.xy) + 0.004 * glass_size;
        // What stands before the glass is not in the ray's way, and glass wins against what it rests on.
        bool is_blocked = solid > start.z && at.z > solid && far.x > solid;
        bool is_out_in_front = is_reflected && at.z < near.x && far.x < EMPTY;
        if (far.x >= EMPTY || at.z >= far.x || is_blocked || is_out_in_front) {
            past = along;
            meets_layer = far.x < EMPTY, meets_scene = is_blocked, comes_back = is_out_in_front;
        } else {
            short_of = along;
            before = near, texel = far;
        }
        along = past < EMPTY ? 0.5 * (short_of + past) : 2.0 * along;
    }
    // In air, a ray that leaves a layer's outline has passed it by. In glass it must come out somewhere.
    is_done = is_done || past >= EMPTY || !meets_layer && !is_inside || short_of > free_way;
    free_way = EMPTY;
    is_reflected = false;
    if (is_done) return;
    left *= exp(-absorption * along);
    origin += (meets_scene ? 0.9 * short_of : short_of) * heading;
    is_done = meets_scene;
    if (is_done) return;
    Surface surface = unpacked(comes_back ? before : texel);
    if (!comes_back) surface.normal = smooth_normal(back, on_screen(vec4(origin, 1.0)).xy, surface.normal);
    if (comes_back) surface = Surface(0.0, surface.normal, vec3(1.0), surface.roughness, surface.amount, LEAVES);
    vec3 arriving = heading;
    cross_surface(surface);
    if (!is_reflected) shade_surface(surface, arriving);
    is_done = comes_back && !is_reflected;
}

// A ray that is reflected within the glass goes on between the same two layers.
void go_to_layer(sampler2D front, sampler2D back) {
    int reflections = 0;
    do {
        go_between(front, back);
    } while (is_reflected && ++reflections < 4);
    is_done = is_done || is_reflected;
    is_reflected = false;
}

// What the ray ends on. Where the view shows that, it has it in more detail.
vec4 end_of_ray() {
    float along = march(origin, heading, is_bent ? nearest_pane(origin, heading, EMPTY).w : 0.0);
    bool is_near = along < EMPTY;
    vec3 at = on_screen(is_near ? vec4(origin + along * heading, 1.0) : vec4(heading, 0.0));
    float depth = scene_depth(at.xy);
    bool is_shown = is_near ? abs(depth - at.z) < 0.03 * at.z : depth > on_screen(vec4(origin, 1.0)).z + glass_size;
    is_shown = is_shown && !(is_in_mirror && depth >= EMPTY);
    vec2 margin = smoothstep(0.0, 0.04, min(at.xy, 1.0 - at.xy));
    float shown = !is_bent ? 1.0 : is_shown && at.z > 0.0 ? margin.x * margin.y : 0.0;

    vec4 followed = follow(origin, heading, roughness, shown < 1.0 ? EMPTY : 0.0, 2);
    // Where neighbouring rays part, one pixel sees much of the sky, and a single bright ray would be a speck.
    float spread = min(length(fwidth(heading)), 1.0);
    vec3 sky = sky_light(heading, max(0.6 * roughness, 0.5 * spread));
    sky /= max(greatest(sky) * spread, 1.0);
    // The view's sky is cut off at white.
    vec4 seen = scene_color(at.xy) + vec4(shows_sky && depth >= EMPTY ? max(sky - 1.0, 0.0) : vec3(0.0), 0.0);
    return mix(followed + (1.0 - followed.a) * vec4(sky, 1.0) * sky_opacity, seen, shown);
}

void main() {
    Surface nearest = unpacked(surface_texel(gl_FragCoord.xy));
    heading = normalize(ray);
    origin = view.eye + nearest.depth * ray;
    roughness = frost(nearest);
    cross_surface(nearest);
    go_to_layer(surfaces, second_layer);
    // What stands in hollow glass, such as a flower's stem, is too thin for the steps between layers to find.
    if (is_bent && !is_inside && !is_done) free_way = march(origin, heading, EMPTY);
    go_to_layer(second_layer, third_layer);
    go_to_layer(third_layer, fourth_layer);
    vec4 end = end_of_ray();
    // Over a transparent background, alpha cannot tint. The tint is added as it would look on white.
    float clear = (1.0 - end.a) * min(left.r, min(left.g, left.b));
    pixel = vec4(added + left * (end.rgb + 1.0 - end.a) - clear, 1.0 - clear);
}
