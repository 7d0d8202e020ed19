// The effects in an account of a 2015 graphics course, on Matias' Programming Blog: one function for
// each, in its order. `daylight.rs` turns the sun, and `assets/load/` has the two loaders.

// Phong shading: the diffuse term N.L, and the specular term (R.V)^shininess.
vec2 phong_terms(vec3 normal, vec3 to_light, vec3 ray, float shininess) {
    float facing = max(dot(normal, to_light), 0.0);
    // pow is undefined at 0. The highlight ends softly where the surface turns from the light.
    return vec2(facing, pow(max(dot(reflect(ray, normal), to_light), 1e-4), shininess) * min(8.0 * facing, 1.0));
}

// Gaussian blur along one axis, on which a pixel is `pace` long. A tap is a distance and a weight.
uniform vec2 blur_taps[8];
uniform int blur_tap_count;

vec4 gaussian_blur(sampler2D picture, vec2 uv, vec2 pace) {
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < blur_tap_count; tap++) {
        vec2 offset = blur_taps[tap].x * pace;
        sum += blur_taps[tap].y * (textureLod(picture, uv - offset, 0.0) + textureLod(picture, uv + offset, 0.0));
    }
    return sum;
}

// Edge detection: the length of the gradient, by Sobel's kernel [-1 0 1; -2 0 2; -1 0 1] and the same turned.
vec4 sobel(sampler2D picture, vec2 uv, vec2 pace) {
    vec2 x = vec2(pace.x, 0.0);
    vec2 y = vec2(0.0, pace.y);
    vec4 rising = textureLod(picture, uv + x + y, 0.0) - textureLod(picture, uv - x - y, 0.0);
    vec4 falling = textureLod(picture, uv + x - y, 0.0) - textureLod(picture, uv - x + y, 0.0);
    vec4 gx = rising + falling + 2.0 * (textureLod(picture, uv + x, 0.0) - textureLod(picture, uv - x, 0.0));
    vec4 gy = rising - falling + 2.0 * (textureLod(picture, uv + y, 0.0) - textureLod(picture, uv - y, 0.0));
    return sqrt(gx * gx + gy * gy);
}

// Normal mapping: a texel holds the normal, in the frame of the texture.
vec3 mapped_normal(vec3 texel, float strength) {
    return (2.0 * texel - 1.0) * vec3(strength, strength, 1.0);
}

// Relief mapping: three nearby texels form a triangle whose heights are their brightness. This is
// its normal. `spacing` is how far apart they lie, in the units of the heights.
vec3 relief_normal(float here, float along_u, float along_v, float spacing) {
    return normalize(cross(vec3(spacing, 0.0, along_u - here), vec3(0.0, spacing, along_v - here)));
}

// Fog grows evenly with distance. `scale` is 1 / (end - start).
float fog_share(float reach, float start, float scale) {
    return clamp((reach - start) * scale, 0.0, 1.0);
}

// The sun is no mesh: it is wherever dot(view ray, sun direction) is close to 1. The threshold 0.95 is
// 18 degrees wide, so it bounds the glow, and the disc lies inside.
vec2 sun_glow_and_disc(vec3 ray, vec3 sun) {
    return smoothstep(vec2(0.95, 0.99972), vec2(1.0, 0.99988), vec2(dot(ray, sun)));
}

// As the sun sets, the sky fills with stars. They thin out in the haze of the horizon.
vec3 starlight(vec3 stars, vec3 ray, float night) {
    return stars * night * min(4.0 * ray.y, 1.0);
}

// Waves, for the vertex shader: A sin(kx + t) cos(kz + t). `wave` holds A, k and t.
float sine_wave(vec2 place, vec3 wave) {
    vec2 angle = wave.y * place + wave.z;
    return wave.x * sin(angle.x) * cos(angle.y);
}

// The fake sky reflection: where a ray that goes up meets an imaginary plane of sky, p + r (H - p.y) / r.y.
vec2 sky_plane_hit(vec3 origin, vec3 ray, float height) {
    return origin.xz + ray.xz * (height - origin.y) / max(ray.y, 0.01);
}
