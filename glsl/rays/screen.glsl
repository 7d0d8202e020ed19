// The surfaces that a view sees, one for each pixel of this pass.
#include "surface.glsl"
#include "view.glsl"

uniform sampler2D surfaces;  // the colour of an opaque one holds its normal without the normal map

in vec3 ray;  // its length along the view's axis is 1

// The pass may have fewer pixels than `surfaces`.
vec4 surface_texel(vec2 pixel) {
    return textureLod(surfaces, pixel / view.size + 0.25 / vec2(textureSize(surfaces, 0)), 0.0);
}

// From the middle of the surface's own texel, or on a slope the point would lie under the surface. It is lifted by a
// pixel: that far a shape's coarse mesh may lie inside the finer one that the layers and the shadow maps hold.
vec3 position_of(Surface here, vec3 outward) {
    vec2 size = vec2(textureSize(surfaces, 0));
    vec2 uv = (floor(gl_FragCoord.xy / view.size * size + 0.25) + 0.5) / size;
    return view.eye + here.depth * (mat3(view.to_ray) * vec3(2.0 * uv - 1.0, 1.0) + outward / view.focal);
}

// Each pixel of a 4 x 4 block follows another of 16 rays, and `gather.frag` puts them together again (Keller and
// Heidrich's interleaved sampling). This is its point of a spiral that covers the unit disc evenly, as the square of
// its radius and its direction.
vec3 spiral_point() {
    const float GOLDEN_ANGLE = 2.39996323;
    ivec2 place = ivec2(gl_FragCoord.xy) & 3;
    // The order of a Bayer matrix, so that any 2 x 2 of them are spread well too.
    ivec2 bits = ivec2(place.x ^ place.y, place.y);
    int number = (bits.x & 1) * 8 + (bits.y & 1) * 4 + (bits.x & 2) + (bits.y >> 1);
    float angle = GOLDEN_ANGLE * float(number);
    return vec3((float(number) + 0.5) / 16.0, cos(angle), sin(angle));
}

// The direction at this cosine from an axis (Duff and others 2017).
vec3 tilted(vec3 axis, float cosine, vec2 toward) {
    float side = axis.z < 0.0 ? -1.0 : 1.0;
    float a = -1.0 / (side + axis.z);
    float b = axis.x * axis.y * a;
    vec3 across = vec3(1.0 + side * axis.x * axis.x * a, side * b, -side * axis.x);
    vec3 up = vec3(b, side + axis.y * axis.y * a, -axis.y);
    return cosine * axis + sqrt(max(1.0 - cosine * cosine, 0.0)) * (toward.x * across + toward.y * up);
}

// The mean of a square of taps around this pixel, from those that show the same surface. `first` is the offset of the
// first, and `spacing` how far apart they lie.
vec4 mean_around(sampler2D picture, Surface here, int count, float first, float spacing) {
    float slant = max(abs(dot(normalize(ray), here.normal)), 0.2);
    float tolerance = here.depth * (0.004 - 2.5 * first / (view.focal * slant));
    vec4 sum = 1e-3 * textureLod(picture, gl_FragCoord.xy / view.size, 0.0);
    float total = 1e-3;
    int tap = 0;
    do {
        float row = floor((float(tap) + 0.5) / float(count));
        vec2 place = gl_FragCoord.xy + first + spacing * vec2(float(tap) - row * float(count), row);
        float weight = step(abs(surface_texel(place).x - here.depth), tolerance);
        sum += weight * textureLod(picture, place / view.size, 0.0);
        total += weight;
    } while (++tap < count * count);
    return sum / total;
}
