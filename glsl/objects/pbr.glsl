// glTF's metal and roughness model, lit by the light and by the sky. The sky's part is Karis's split sum: the sky,
// blurred beforehand for each roughness, times a table of how much such a surface reflects. With TRACED, the passes
// in `rays/` have found what stands between each pixel and the sky.
#include "brdf.glsl"
#include "environment.glsl"
#include "finish.glsl"
#include "light.glsl"
#include "surface.glsl"
#include "view.glsl"

#ifdef PBR
uniform sampler2D brdf_table;
uniform sampler2D traced_reflection, traced_irradiance, transmitted;

centroid in vec3 covered_clip;

// Where to read what was traced. A triangle that covers only a corner of its pixel is better told by the next pixel.
vec2 traced_uv() {
    vec2 centre = gl_FragCoord.xy / view.size;
    return centre + 2.0 * (0.5 + 0.5 * covered_clip.xy / covered_clip.z - centre);
}

// A surface that curves within a pixel is rougher for that, or its highlights would sparkle (Kaplanyan and others).
// The least roughness keeps the light's own highlight from vanishing into a point.
float widened(float roughness, vec3 normal) {
    float variance = 0.03 * (dot(dFdx(normal), dFdx(normal)) + dot(dFdy(normal), dFdy(normal)));
    return sqrt(sqrt(clamp(roughness * roughness * roughness * roughness + min(variance, 0.01), 4e-6, 1.0)));
}

// A mapped normal may lean so far that its reflection would come through the surface. It is leant back until that cannot.
vec3 leant_back(vec3 normal, vec3 outward, vec3 ray) {
    vec3 reflected = reflect(ray, normal);
    float below = max(min(0.05, -dot(ray, outward)) - dot(reflected, outward), 0.0);
    return below > 0.0 && dot(ray, outward) < -0.01 ? normalize(normalize(reflected + below * outward) - ray) : normal;
}

// A rough surface reflects mostly from nearer its normal than a mirror would (Lagarde and de Rousiers). `met` is what
// its rays met. A very rough one follows none: it takes in light as a matt one does.
vec3 reflection(vec3 normal, vec3 ray, float roughness, vec4 met, vec3 taken_in) {
    float smoothness = 1.0 - roughness * roughness;
    vec3 sky = sky_light(mix(normal, reflect(ray, normal), smoothness * (sqrt(smoothness) + 1.0 - smoothness)), roughness);
    return mix(met.rgb + sky * (1.0 - met.a), sky * taken_in, smoothstep(0.45, ROUGHEST_TRACED, roughness));
}

// The shares of an even sky that are reflected: for the head-on reflectance, for the grazing one, and as sheen.
vec3 albedos(float nv, float roughness) {
    vec3 roots = textureLod(brdf_table, vec2(nv, roughness), 0.0).rgb;
    return roots * roots;
}

// What is seen through glass, premultiplied. A draft bends the ray once, and guesses how far it goes.
vec4 behind_glass(vec3 position, vec3 normal, vec3 ray, Finish finish) {
#ifdef TRACED
    // One bent ray for each pixel would leave jagged edges.
    vec2 arm = thickness > 0.0 ? 0.4 / view.size : vec2(0.0);
    return 0.5 * (textureLod(transmitted, traced_uv() - arm, 0.0) + textureLod(transmitted, traced_uv() + arm, 0.0));
#else
    vec4 clip = view.view_projection * vec4(position + finish.thickness * refract(ray, normal, 1.0 / ior), 1.0);
    float roughness = thickness > 0.0 ? frosted(finish.roughness, ior) : finish.roughness;
    vec4 seen = textureLod(transmitted, 0.5 + 0.5 * clip.xy / clip.w, log2(1.0 + 0.16 * roughness * roughness * view.focal));
    return vec4(seen.rgb * exp(-absorption * finish.thickness), seen.a);
#endif
}

// What each layer makes of the light that comes straight from lamps.
struct Direct {
    vec3 diffuse, specular, sheen, coat;
};

// `fresnel` is the reflectance head-on, and at a grazing angle.
void add_light(inout Direct sum, vec3 lamp, vec3 to_light, vec3 normal, vec3 ray, vec4 fresnel, Finish finish, vec2 roughnesses) {
    vec3 halfway = (to_light - ray) * inversesqrt(max(dot(to_light - ray, to_light - ray), 1e-12));
    mat3 directions = mat3(halfway, -ray, to_light);
    vec3 cosines = clamp(normal * directions, vec3(0.0, 1e-3, 0.0), vec3(1.0));
    float edge = grazing(clamp(dot(to_light, halfway), 0.0, 1.0));
    vec3 falling = lamp * cosines.z;
    sum.diffuse += falling * (1.0 - edge);
    sum.specular += falling * mix(fresnel.rgb, fresnel.aaa, edge) * specular_lobe(cosines.x, cosines.y, cosines.z, roughnesses.x);
#ifdef SHEEN
    sum.sheen += falling * sheen_lobe(cosines.x, cosines.y, cosines.z, finish.sheen.a);
#endif
#ifdef CLEARCOAT
    cosines = clamp(finish.clearcoat_normal * directions, vec3(0.0, 1e-3, 0.0), vec3(1.0));
    sum.coat += lamp * cosines.z * specular_lobe(cosines.x, cosines.y, cosines.z, roughnesses.y);
#endif
}

// The light towards the eye, and how much of what lies behind it hides. `lit` is the share of the light that no shadow
// stops.
vec4 pbr(vec3 position, vec3 normal, vec3 ray, vec3 base, Finish finish, vec2 roughnesses, float lit) {
    float roughness = roughnesses.x;
    float nv = clamp(-dot(normal, ray), 1e-3, 1.0);
    vec3 f0 = mix(finish.reflectance.rgb, base, finish.metallic);
    float f90 = mix(finish.reflectance.a, 1.0, finish.metallic);

    Direct direct = Direct(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
#ifdef MAIN_LIGHT
    add_light(direct, lit * light.color, toward_light(position), normal, ray, vec4(f0, f90), finish, roughnesses);
#endif
#ifdef LAMPS
    for (int number = 0; number < int(lamps.count); number++) {
        vec3 to_lamp;
        vec3 lamp = lamp_light(number, position, normal, LAMP_TAPS, to_lamp);
        add_light(direct, lamp, to_lamp, normal, ray, vec4(f0, f90), finish, roughnesses);
    }
#endif

    vec4 met = vec4(0.0), taken_in = vec4(1.0);
#ifdef TRACED
    met = textureLod(traced_reflection, traced_uv(), 0.0);
  #ifndef GLASS
    taken_in = textureLod(traced_irradiance, traced_uv(), 0.0);
  #endif
#endif
    // An occlusion map holds the same hollows as the sky's shadows, and finer ones. Only what it adds counts.
    float openness = min(finish.openness / max(taken_in.a, 1e-3), 1.0);
    vec3 sky = openness * max((sky_light(normal, 1.0) + DARKEST_SKY) * taken_in.rgb - DARKEST_SKY, 0.0);

    vec2 shares = albedos(nv, roughness).xy;
    // Light that bounces more than once between a rough surface's facets comes out too (Turquin 2019).
    vec3 again = 1.0 + f0 * (1.0 / (shares.x + shares.y) - 1.0);
    vec3 mirrored = (f0 * shares.x + f90 * shares.y) * again;
    vec3 reflected = openness * mirrored * reflection(normal, ray, roughness, met, taken_in.rgb) + direct.specular * again;

    float entering = (1.0 - finish.metallic) * (1.0 - greatest(finish.reflectance.rgb));
    vec3 shaded = entering * base * (sky + direct.diffuse);
    float cover = 1.0;
#ifdef GLASS
    vec3 passed = finish.transmission * (1.0 - finish.metallic) * (1.0 - greatest(mirrored)) * base;
    vec4 behind = behind_glass(position, normal, ray, finish);
    // Over a transparent background, alpha cannot tint. The tint is added as it would look on white.
    float clear = (1.0 - behind.a) * min(passed.r, min(passed.g, passed.b));
    shaded = shaded * (1.0 - finish.transmission) + passed * (behind.rgb + 1.0 - behind.a) - clear;
    cover -= clear;
#endif
    shaded += reflected;

#ifdef SHEEN
    float fuzz = albedos(nv, finish.sheen.a).z;
    shaded *= 1.0 - greatest(finish.sheen.rgb) * fuzz;
    // A part of the lobe lies low over the surface, on the eye's side, and so misses a light overhead.
    vec3 low = min(sky_light(-ray - 0.7 * nv * normal, 1.0) * taken_in.rgb, sky);
    shaded += finish.sheen.rgb * (fuzz * mix(sky, low, 0.35) + direct.sheen);
#endif
#ifdef CLEARCOAT
    float coat_nv = clamp(-dot(finish.clearcoat_normal, ray), 1e-3, 1.0);
    vec3 coat = openness * reflection(finish.clearcoat_normal, ray, roughnesses.y, met, taken_in.rgb) + direct.coat;
    shaded = mix(shaded, coat, finish.clearcoat.x * dot(albedos(coat_nv, roughnesses.y).xy, vec2(0.04, 1.0)));
#endif
#ifdef GLASS
    // A highlight hides what lies behind it, on a transparent background too.
    cover = clamp(greatest(shaded), max(cover, 0.02), 1.0);
#endif
    return vec4(shaded / cover, cover);
}
#endif
