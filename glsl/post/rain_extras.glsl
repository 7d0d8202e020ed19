// What the rain has beyond its article: wind, and trails that show where there is nothing behind them to sharpen.
#include "rain.glsl"

uniform float slant;  // how far the wind moves a drop to the right, for each pixel that it slides
uniform float trails;

// A place on the glass, once the wind has sheared the whole grid.
vec2 blown(vec2 place) {
    return vec2(place.x + slant * (0.5 * picture_size.y - place.y), place.y);
}

// A drop is turned and not sheared, so that it stays round.
vec2 leaning(vec2 offset) {
    return mat2(1.0, slant, -slant, 1.0) * offset * inversesqrt(1.0 + slant * slant);
}

// The film that a drop leaves is a long lens. `side` is from -1 to 1 across it: one side is dark, and one shines.
vec4 wet_film(vec4 view, float side) {
    float dark = trails * (0.07 + 0.3 * smoothstep(0.05, 0.6, side));
    float shine = 0.22 * trails * smoothstep(0.1, 0.55, -side);
    return vec4(mix(view.rgb * (1.0 - dark), vec3(view.a), shine * (0.3 + view.g)), view.a);
}
