// Smooth noise in space, which has no seam or pole on a sphere.
#include "hash.glsl"

// Four independent values, from -1 to 1.
vec4 value_noise(vec3 place) {
    ivec3 cell = ivec3(floor(place));
    vec3 t = fract(place);
    t = t * t * (3.0 - 2.0 * t);
    const ivec2 o = ivec2(0, 1);
    vec4 near = mix(mix(random4(cell + o.xxx), random4(cell + o.yxx), t.x),
                    mix(random4(cell + o.xyx), random4(cell + o.yyx), t.x), t.y);
    vec4 far = mix(mix(random4(cell + o.xxy), random4(cell + o.yxy), t.x),
                   mix(random4(cell + o.xyy), random4(cell + o.yyy), t.x), t.y);
    return 2.0 * mix(near, far, t.z) - 1.0;
}

// Each octave is turned as well as doubled, so that their grids do not line up.
vec4 fractal4(vec3 place, int octaves, float gain) {
    const mat3 turn = mat3(2.0, 2.0, -1.0, -1.0, 2.0, 2.0, 2.0, -1.0, 2.0) * 0.68;
    vec4 sum = vec4(0.0);
    for (float strength = 1.0; octaves > 0; octaves--, strength *= gain) {
        place = turn * place + 7.3;
        sum += strength * value_noise(place);
    }
    return sum;
}
