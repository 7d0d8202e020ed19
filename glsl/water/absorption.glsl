// What is left of a colour after its light has come `path` through the water.
#include "exact_fresnel.glsl"
#include "light.glsl"

uniform float clarity;

// Beer's law. Red is lost first, and at the depth of `clarity` nothing is left.
vec3 transmitted(float path) {
    float way = min(path / max(clarity, 1e-9), 1.0);
    return exp2(vec3(-7.5, -3.7, -3.1) * way) * (1.0 - way);
}

vec3 absorbed(vec3 color, float path) {
    return mix(light.water, color, transmitted(path));
}

// The same for a straight view ray, which passes `thickness` of water. The true, bent ray goes down more steeply.
vec3 seen_through_water(vec3 color, float thickness, float downward) {
    return absorbed(color, thickness * max(downward, 0.02) / refracted_cosine(downward));
}
