#version 330 core
// One face of the finished nebula: its gas, with stars where the dust lets them through.
#include "stars.glsl"
#include "view.glsl"

uniform samplerCube gas;

in vec3 ray;
out vec4 pixel;

void main() {
    vec4 cloud = textureLod(gas, ray, 0.0);
    vec3 star = min(2.2 * stars(normalize(ray), 0.6, 0.8 / view.focal), 1.0) * (0.25 + 0.75 * cloud.a);
    pixel = vec4(cloud.rgb + star * (1.0 - cloud.rgb), 1.0);
}
