// What a perfect reflector shows: the reflected ray, looked up in a picture of its surroundings.
#include "parallax.glsl"
#include "sky.glsl"
#include "sphere_map.glsl"

uniform sampler2D sphere_map;
uniform mat3 to_eye;  // of the camera that the sphere map was made for

vec3 chrome(vec3 position, vec3 normal, vec3 ray) {
    // At an outline a smoothed normal can face away. The ray then just grazes the surface.
    vec3 reflected = ray - 2.0 * min(dot(ray, normal), 0.0) * normal;
#if defined(SPHERE_MAP)
    return texture(sphere_map, sphere_map_uv(to_eye * reflected), -1.2).rgb;
#elif defined(PARALLAX)
    return marched_reflection(position, normal, reflected);
#elif defined(CUBE_MAP)
    // The bias keeps it crisp: a curved mirror squeezes its picture far more one way than the other.
    return texture(cube_map, reflected, -1.2).rgb;
#else
    return sky_color(position, reflected);
#endif
}
