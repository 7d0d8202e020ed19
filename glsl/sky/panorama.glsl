// Reading an equirectangular panorama whose middle lies towards -Z.

vec2 panorama_uv(vec3 direction) {
    const float PI = 3.14159265;
    // At a pole both of atan's arguments could be 0, where it is undefined.
    return vec2(0.5 + atan(direction.x, 1e-9 - direction.z) / (2.0 * PI), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

// The picture repeats sideways only.
vec3 panorama_color(sampler2D picture, vec2 uv) {
    float margin = 0.5 / float(textureSize(picture, 0).y);
    return textureLod(picture, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), 0.0).rgb;
}
