// Gerstner waves: each point of the surface goes round in a circle, which sharpens crests and widens troughs.
// A wave is flattened before it gets as small as `grain`, the size of a cell or of a pixel.

uniform vec4 gerstner[8];  // the wave vector, the amplitude and the phase
uniform float sway;        // how much wider than high the circles are

// How far a point has moved from its place at rest.
vec3 gerstner_shift(vec2 place, float grain) {
    vec3 shift = vec3(0.0);
    for (int index = 0; index < 8; index++) {
        vec4 wave = gerstner[index];
        float number = length(wave.xy);
        float angle = dot(wave.xy, place) + wave.w;
        vec2 aside = sway * cos(angle) * wave.xy / number;
        shift += wave.z * (1.0 - smoothstep(1.2, 2.4, grain * number)) * vec3(aside.x, sin(angle), aside.y);
    }
    return shift;
}

vec2 gerstner_slope(vec2 place, float grain) {
    vec3 sum = vec3(0.0);
    for (int index = 0; index < 8; index++) {
        vec4 wave = gerstner[index];
        float number = length(wave.xy);
        float angle = dot(wave.xy, place) + wave.w;
        sum += wave.z * (1.0 - smoothstep(0.3, 2.0, grain * number)) * vec3(wave.xy * cos(angle), sway * number * sin(angle));
    }
    // Points crowd together towards a crest, which steepens it.
    return sum.xy / (1.0 - sum.z);
}
