#version 330 core
// Chrome's map, hung up in the world: one face of a cube map, or (DISC) a sphere map.
uniform samplerCube cube_map;
uniform vec3 apex;  // of the face's frustum
uniform sampler2D sphere_map;

in vec3 position;
in vec2 uv;
out vec4 pixel;

void main() {
#ifdef DISC
    pixel = vec4(texture(sphere_map, uv).rgb, 1.0);
    if (distance(uv, vec2(0.5)) > 0.5) discard;
#else
    pixel = vec4(texture(cube_map, position - apex).rgb, 1.0);
#endif
}
