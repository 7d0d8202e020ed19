#version 330 core
// The ground: sand by the shore, rock where it is steep or high, snow above that, grass elsewhere.
#include "ground_fog.glsl"
#include "land.glsl"
#include "landscape.glsl"
#include "light.glsl"
#include "shadow.glsl"

uniform sampler2D land_map;
uniform sampler2D ground;          // brightness of grass, rock and pebbles; patches
uniform sampler2D ground_normals;  // x and z for rock, and for pebbles
uniform sampler2D color_map;       // with TEXTURE, laid over the whole terrain
uniform vec2 cover_size;           // the width and depth that the heightmap covers
uniform vec2 lines;                // the heights of the shore and of the snow line
uniform float bump_strength;

in vec3 position;
out vec4 pixel;

// The textures are laid twice, at sizes that share no multiple, with one of the two turned.
const mat2 BROAD = mat2(0.8, 0.6, -0.6, 0.8) * 0.113;

// The x and z that relief mapping gives a surface whose height is `map` weighted by `channels`.
vec2 relief(sampler2D map, vec2 uv, vec4 here, vec4 channels) {
    float spacing = max(1.0 / float(textureSize(map, 0).x), 0.5 * length(fwidth(uv)));
    vec3 height = 0.02 * (channels * mat3x4(here, texture(map, uv + vec2(spacing, 0.0)), texture(map, uv + vec2(0.0, spacing))));
    return relief_normal(height.x, height.y, height.z, spacing).xy;
}

void main() {
    vec4 survey = texture(land_map, land_map_uv(position.xz));
    vec2 slope = 2.0 * survey.xy - 1.0;
    float upright = sqrt(max(1.0 - dot(slope, slope), 0.01));
    // About a metre, so that any size of terrain looks the same.
    float unit = land.x / 400.0;
    vec2 uv = position.xz / (5.0 * unit);
    vec4 broad = texture(ground, BROAD * uv);
#ifdef DETAIL
    vec4 fine = texture(ground, uv);
#else
    vec4 fine = vec4(0.5);
#endif

    float altitude = (position.y - lines.x) / unit;
    float share_of_peak = (position.y - land.y) / (land.z - land.y + 1e-6);
    float ragged = broad.a + broad.r + survey.a - 1.5;
    float sand = 1.0 - smoothstep(0.2, 0.45, altitude + 0.7 * ragged + (0.5 - fine.b) * fine.r);
    float rock = smoothstep(0.24, 0.32, 1.0 - upright + 0.16 * ragged + 1.3 * max(share_of_peak - 0.45, 0.0) + 0.12 * (survey.b - 0.7));
    float snow = smoothstep(0.0, 2.5, (position.y - lines.y) / unit + 9.0 * ragged + 24.0 * min(upright - 0.75, 0.1) - 9.0 * (survey.b - 0.7));

    vec3 meadow = mix(vec3(0.05, 0.115, 0.025), vec3(0.2, 0.2, 0.055), clamp(0.35 + 1.3 * ragged + 0.4 * share_of_peak, 0.0, 1.0));
    vec3 diffuse = meadow * (0.2 + 1.6 * fine.r);
    // Sand is darker where it is wet.
    vec3 beach = mix(vec3(0.33, 0.24, 0.14), vec3(0.22, 0.22, 0.21), fine.a) * (0.72 + 0.28 * smoothstep(0.0, 0.25, altitude));
    diffuse = mix(diffuse, beach * (3.6 * fine.b * fine.b + 0.3) * (0.5 + broad.r), sand);
    diffuse = mix(diffuse, mix(vec3(0.17, 0.165, 0.17), vec3(0.28, 0.23, 0.18), survey.a) * (4.0 * broad.g * fine.g), rock);
    diffuse = mix(diffuse, vec3(0.62, 0.66, 0.74), snow);

    vec2 bump = vec2(0.0);
#ifdef TEXTURE
    vec2 cover_uv = position.xz / cover_size + 0.5;
    vec4 cover = texture(color_map, cover_uv);
    diffuse = decode(cover.rgb);
#endif
#if defined(RELIEF) && defined(TEXTURE)
    bump = relief(color_map, cover_uv, cover, vec4(0.2126, 0.7152, 0.0722, 0.0) * 0.2);
#elif defined(RELIEF)
    vec4 channels = vec4(0.3 * (1.0 - rock) * (1.0 - sand), rock, sand * (1.0 - rock), 0.0);
    bump = relief(ground, uv, fine, channels) + relief(ground, BROAD * uv, broad, vec4(0.0, 0.2 + rock, 0.0, 0.0)) * BROAD / 0.113;
#elif defined(NORMAL_MAP)
    vec4 fine_normals = 2.0 * texture(ground_normals, uv) - 1.0;
    vec2 broad_normal = (2.0 * texture(ground_normals, BROAD * uv).xy - 1.0) * BROAD / 0.113;
    bump = mix(fine_normals.zw * (0.2 + 0.8 * sand), 0.6 * fine_normals.xy, rock) + broad_normal * (0.15 + 0.85 * rock);
#endif
    slope += bump * bump_strength * (1.0 - 0.6 * snow);
    vec3 normal = normalize(vec3(slope.x, upright, slope.y));

    float lit = lit_share_of_ground(position);
    diffuse *= 0.55 + 0.6 * survey.b;
    vec3 color = phong(position, normal, normalize(position - view.eye), diffuse, vec3(0.012 + 0.1 * snow), 8.0, lit);
    pixel = in_fog(color);
}
