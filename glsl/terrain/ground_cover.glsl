// What covers the ground: sand by the shore, rock where it is steep or high, snow above that, and grass elsewhere.
#include "color.glsl"
#include "land.glsl"

uniform sampler2D land_map;        // see land_map.frag
uniform sampler2D ground;          // the brightness of grass, rock and pebbles; patches
uniform sampler2D ground_normals;  // x and z for rock, and for pebbles
uniform sampler2D color_map;       // with TEXTURE, laid over the whole terrain
uniform vec2 cover_size;           // the width and depth that the heightmap covers
uniform vec2 lines;                // the heights of the shore and of the snow line
uniform float bump_strength;

// Lengths count in 1/400 of the terrain's side, about a metre, so that any size of terrain looks the same.
const float METRES_A_SIDE = 400.0;
const float FINE_REPEAT = 5.0;
// The textures are laid a second time, turned, at a size that shares no multiple with the first.
const float BROAD_SCALE = 0.113;
const mat2 BROAD_TURN = mat2(0.8, 0.6, -0.6, 0.8);

// Where each kind of ground begins, and where it is whole.
const vec2 SAND_ENDS = vec2(0.2, 0.45);    // metres above the shore
const vec2 ROCK_BEGINS = vec2(0.24, 0.32); // 1 - the normal's y
const vec2 SNOW_BEGINS = vec2(0.0, 2.5);   // metres above the snow line
const float BARE_ABOVE = 0.45;             // the share of the peaks' height from which rock shows on gentler slopes
const float LEVEL_OPENNESS = 0.7;          // in the land map; hollows have less

const vec3 LUSH_GRASS = vec3(0.05, 0.115, 0.025);
const vec3 DRY_GRASS = vec3(0.2, 0.2, 0.055);
const vec3 SAND = vec3(0.33, 0.24, 0.14);
const vec3 PEBBLES = vec3(0.22, 0.22, 0.21);
const vec3 GREY_ROCK = vec3(0.17, 0.165, 0.17);
const vec3 BROWN_ROCK = vec3(0.28, 0.23, 0.18);
const vec3 SNOW = vec3(0.62, 0.66, 0.74);
const float GROUND_SHININESS = 8.0;
// A picture's brightness, as a height for relief mapping.
const vec4 PICTURE_HEIGHT = 0.2 * vec4(0.2126, 0.7152, 0.0722, 0.0);

struct Cover {
    vec3 normal;  // of the land, without bumps
    vec3 diffuse;
    vec3 specular;
    float bumpiness;
    float sand, rock;
    vec2 fine_uv, broad_uv, picture_uv;
};

// The shares of sand, rock and snow. Noise, in `ragged`, frays their borders.
vec3 kinds_of_ground(float altitude, float share_of_peak, float upright, float openness, float ragged, vec4 fine) {
    float exposed = openness - LEVEL_OPENNESS;
    float beach = altitude + 0.7 * ragged + (0.5 - fine.b) * fine.r;
    float steepness = 1.0 - upright + 0.16 * ragged + 1.3 * max(share_of_peak - BARE_ABOVE, 0.0) + 0.12 * exposed;
    // Snow slides off cliffs, and gathers in hollows.
    float above_snow_line = (position.y - lines.y) * METRES_A_SIDE / land.x;
    float snowiness = above_snow_line + 9.0 * (ragged - exposed) + 24.0 * min(upright - 0.75, 0.1);
    return vec3(1.0 - smoothstep(SAND_ENDS.x, SAND_ENDS.y, beach), smoothstep(ROCK_BEGINS.x, ROCK_BEGINS.y, steepness),
                smoothstep(SNOW_BEGINS.x, SNOW_BEGINS.y, snowiness));
}

Cover cover_here() {
    Cover cover;
    vec4 mapped = texture(land_map, land_map_uv(position.xz));
    vec2 slope = 2.0 * mapped.xy - 1.0;
    float openness = mapped.b, patches = mapped.a;
    cover.normal = vec3(slope.x, sqrt(max(1.0 - dot(slope, slope), 0.01)), slope.y);
    cover.fine_uv = position.xz * METRES_A_SIDE / (FINE_REPEAT * land.x);
    cover.broad_uv = BROAD_SCALE * BROAD_TURN * cover.fine_uv;
    cover.picture_uv = position.xz / cover_size + 0.5;
    vec4 broad = texture(ground, cover.broad_uv);
#ifdef DETAIL
    vec4 fine = texture(ground, cover.fine_uv);
#else
    vec4 fine = vec4(0.5);
#endif

    float altitude = (position.y - lines.x) * METRES_A_SIDE / land.x;
    float share_of_peak = (position.y - land.y) / (land.z - land.y + 1e-6);
    float ragged = broad.a + broad.r + patches - 1.5;
    vec3 kinds = kinds_of_ground(altitude, share_of_peak, cover.normal.y, openness, ragged, fine);
    float snow = kinds.z;
    cover.sand = kinds.x;
    cover.rock = kinds.y;

#ifdef TEXTURE
    vec3 color = decode(texture(color_map, cover.picture_uv).rgb);
#else
    float dryness = clamp(0.35 + 1.3 * ragged + 0.4 * share_of_peak, 0.0, 1.0);
    float darkened_by_water = mix(0.72, 1.0, smoothstep(0.0, 0.25, altitude));
    vec3 grass = mix(LUSH_GRASS, DRY_GRASS, dryness) * (0.2 + 1.6 * fine.r);
    vec3 beach = mix(SAND, PEBBLES, fine.a) * darkened_by_water * (3.6 * fine.b * fine.b + 0.3) * (0.5 + broad.r);
    vec3 rock = mix(GREY_ROCK, BROWN_ROCK, patches) * 4.0 * broad.g * fine.g;
    vec3 color = mix(mix(mix(grass, beach, cover.sand), rock, cover.rock), SNOW, snow);
#endif
    cover.diffuse = color * (0.55 + 0.6 * openness);
    cover.specular = vec3(0.012 + 0.1 * snow);
    cover.bumpiness = bump_strength * (1.0 - 0.6 * snow);
    return cover;
}

// How high each channel of `ground` stands here, for relief mapping.
vec4 fine_heights(Cover cover) {
    return vec4(0.3 * (1.0 - cover.rock) * (1.0 - cover.sand), cover.rock, cover.sand * (1.0 - cover.rock), 0.0);
}

vec4 broad_heights(Cover cover) {
    return vec4(0.0, 0.2 + cover.rock, 0.0, 0.0);
}

// A texel, or half a pixel if that is more.
float texel_spacing(sampler2D map, vec2 uv) {
    return max(1.0 / float(textureSize(map, 0).x), 0.5 * length(fwidth(uv)));
}

// Normal mapping: the texels hold the x and z of the normals.
vec2 mapped_bump(Cover cover) {
    vec4 fine = 2.0 * texture(ground_normals, cover.fine_uv) - 1.0;
    vec2 broad = (2.0 * texture(ground_normals, cover.broad_uv).xy - 1.0) * BROAD_TURN;
    return mix(fine.zw * (0.2 + 0.8 * cover.sand), 0.6 * fine.xy, cover.rock) + broad * (0.15 + 0.85 * cover.rock);
}
