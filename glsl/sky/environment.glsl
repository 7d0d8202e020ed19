// The sky as it lights things: a cube map that `environment.rs` has blurred for ever rougher surfaces.
uniform samplerCube environment;
uniform float first_blur;

// Added to the sky's light wherever that divides, so that a black sky does no harm.
const float DARKEST_SKY = 0.01;

// At a roughness of 1 this is the light on a matt surface that faces `direction`.
vec3 sky_light(vec3 direction, float roughness) {
    return textureLod(environment, direction, max(5.0 * sqrt(roughness) - first_blur, 0.0)).rgb;
}
