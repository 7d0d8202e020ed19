// The sky as it lights things: a cube map that `environment.rs` has blurred for ever rougher surfaces.
uniform samplerCube environment;
uniform float first_blur;

// Added to the sky's light wherever that divides, so that a black sky does no harm.
const float DARKEST_SKY = 0.01;

// At a roughness of 1 this is the light on a matt surface that faces `direction`.
vec3 sky_light(vec3 direction, float roughness) {
    float blur = 5.0 * sqrt(roughness);
    // Each blur is many times as wide as the last, so an even mix of two would look like the wider.
    float between = fract(blur);
    blur -= between * (1.0 - between) * min(2.2 / max(blur, 1.0), 1.0);
    return textureLod(environment, direction, max(blur - first_blur, 0.0)).rgb;
}
