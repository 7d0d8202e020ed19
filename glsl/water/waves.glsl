// The shape of the waves: the landscape article's single one, or with GERSTNER a sum of several.
// `grain` is the size of a cell or of a pixel. Waves are flattened before they get that small.
#include "gerstner.glsl"
#include "landscape.glsl"

uniform vec3 wave;  // A, k and t

// How far a point has moved from its place at rest.
vec3 wave_shift(vec2 place, float grain) {
#ifdef GERSTNER
    return gerstner_shift(place, grain);
#else
    return vec3(0.0, wave_height(place, wave.x, wave.y, wave.z) * (1.0 - smoothstep(1.2, 2.4, grain * wave.y)), 0.0);
#endif
}

// The height's derivatives along x and z.
vec2 wave_slope(vec2 place, float grain) {
#ifdef GERSTNER
    return gerstner_slope(place, grain);
#else
    // The product is (sin(a + b) + sin(a - b)) / 2, so two cosines do.
    vec2 angle = wave.y * place + wave.z;
    float sum = cos(angle.x + angle.y);
    float difference = cos(angle.x - angle.y);
    return 0.5 * wave.x * wave.y * vec2(sum + difference, sum - difference) * (1.0 - smoothstep(0.15, 1.0, grain * wave.y));
#endif
}
