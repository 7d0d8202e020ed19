#version 330 core
// One face of a cube map's next mip level. Each tap falls between four texels, and is their mean.
uniform samplerCube larger;

in vec3 ray;
out vec4 pixel;

void main() {
    pixel = textureLod(larger, ray, 0.0);
}
