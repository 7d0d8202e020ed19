// The height and the slope of the waves.
#include "landscape.glsl"

uniform vec3 wave;  // A, k and t

float wave_height(vec2 place) {
    return sine_wave(place, wave);
}

// Its derivatives along x and z. The product is (sin(a + b) + sin(a - b)) / 2, so two cosines do.
vec2 wave_slope(vec2 place) {
    vec2 angle = wave.y * place + wave.z;
    float sum = cos(angle.x + angle.y);
    float difference = cos(angle.x - angle.y);
    return 0.5 * wave.x * wave.y * vec2(sum + difference, sum - difference);
}

vec3 slope_normal(vec2 slope) {
    return normalize(vec3(-slope.x, 1.0, -slope.y));
}
