#version 330 core
// One face of the sky as a rough surface reflects it head-on. Directions are drawn from the GGX distribution, and each
// reads the mip level that covers its share of the lobe (Colbert and Krivanek), so that a few stand for all.
uniform samplerCube sharp;
uniform float roughness;
uniform int taps;
uniform vec4 suns[64];  // the direction and the colour of each light that was taken out of `sharp`
uniform int sun_count;

in vec3 ray;
out vec4 pixel;

void main() {
    const float GOLDEN_ANGLE = 2.39996323;
    vec3 normal = normalize(ray);
    vec3 aside = normalize(cross(normal, abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));
    mat3 frame = mat3(aside, cross(normal, aside), normal);
    float a2 = roughness * roughness * roughness * roughness;
    float side = float(textureSize(sharp, 0).x);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < taps; tap++) {
        // Past this share of the distribution, the light would come from behind.
        float share = (float(tap) + 0.5) / float(taps) / (1.0 + a2);
        float nh2 = (1.0 - share) / (1.0 + (a2 - 1.0) * share);
        float nl = 2.0 * nh2 - 1.0;
        float angle = GOLDEN_ANGLE * float(tap);
        vec3 direction = frame * vec3(sqrt(max(1.0 - nl * nl, 0.0)) * vec2(cos(angle), sin(angle)), nl);
        float spread = (1.0 - nh2) + nh2 * a2;
        float texels = 6.0 * side * side * spread * spread / (a2 * (1.0 + a2) * float(taps));
        sum += nl * vec4(textureLod(sharp, direction, max(0.5 * log2(texels), 0.0)).rgb, 1.0);
    }
    for (int sun = 0; sun < sun_count; sun++) {
        float nl = dot(normal, suns[2 * sun].xyz);
        float spread = 0.5 * ((1.0 - nl) + (1.0 + nl) * a2);
        // As many taps as would fall on it.
        float density = a2 / (4.0 * 3.14159265 * spread * spread) * (1.0 + a2) * float(taps);
        sum.rgb += suns[2 * sun + 1].rgb * density * max(nl, 0.0);
    }
    pixel = min(sum / sum.a, 60000.0);
}
