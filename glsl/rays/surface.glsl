// What is known of a surface at one texel, packed into four floats. A float holds 24 bits exactly.
#include "color.glsl"

// The depth of a texel that holds nothing, as in `rays/mod.rs`.
const float EMPTY = 1e8;

// A rougher surface follows no reflected ray.
const float ROUGHEST_TRACED = 0.65;

// Added to the depths of glass in the layers, which otherwise run from -1 to 1.
const float GLASS_SHIFT = 8.0;

// What a surface in the depth layers is lit by, unless it is glass,
const int LIT_BY_SKY = 0, LIT_BY_PHONG = 1, GLOWING = 2, CLEAR = 3;
// and what a ray does at a surface of glass.
const int THIN = 0, ENTERS = 1, LEAVES = 2;

struct Surface {
    float depth;
    vec3 normal;
    vec3 color;  // from 0 to 1; a colour is stored as its square root
    float roughness;
    float amount;  // from 0 to 1: how much of it is metal, or what `glass.frag` says
    int kind;
};

float three_bytes(vec3 shares) {
    return dot(floor(255.0 * clamp(shares, 0.0, 1.0) + 0.5), vec3(1.0, 256.0, 65536.0));
}

vec3 from_three_bytes(float word) {
    return vec3((ivec3(int(word)) >> ivec3(0, 8, 16)) & 255) / 255.0;
}

// A unit vector is folded onto an octahedron, and that is flattened into a square (Meyer and others 2010).
vec2 folded(vec2 place) {
    return (1.0 - abs(place.yx)) * (2.0 * step(0.0, place) - 1.0);
}

vec4 packed_surface(Surface surface) {
    vec3 n = surface.normal / dot(abs(surface.normal), vec3(1.0));
    vec2 square = floor(2047.0 * (n.z < 0.0 ? folded(n.xy) : n.xy) + 2048.5);
    vec3 traits = vec3(surface.roughness, surface.amount, float(surface.kind) / 255.0);
    return vec4(surface.depth, square.x + 4096.0 * square.y, three_bytes(surface.color), three_bytes(traits));
}

vec3 unpacked_normal(vec4 texel) {
    vec2 square = (vec2(int(texel.y) & 4095, int(texel.y) >> 12) - 2048.0) / 2047.0;
    float z = 1.0 - abs(square.x) - abs(square.y);
    return normalize(vec3(z < 0.0 ? folded(square) : square, z));
}

Surface unpacked(vec4 texel) {
    vec3 traits = from_three_bytes(texel.w);
    return Surface(texel.x, unpacked_normal(texel), from_three_bytes(texel.z), traits.x, traits.y, int(texel.w) >> 16);
}
