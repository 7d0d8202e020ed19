// Pictures are stored as display values and decoded here, which software renderers do far faster
// than sampling an sRGB texture.

// A quartic that stays within 0.7 of an 8-bit level of the sRGB curve.
vec3 decode(vec3 c) {
    return c * (0.05957393 + c * (0.36144898 + c * (0.90015033 - 0.32117324 * c)));
}

// The curve itself, for what is drawn only once.
vec3 decode_exactly(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}

// The linear colour of a texel whose alpha is premultiplied.
vec3 decode_cutout(vec4 texel) {
    return decode(min(texel.rgb / max(texel.a, 0.004), 1.0));
}

vec3 encode(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}

float brightness(vec3 c) {
    return dot(c, vec3(0.2126, 0.7152, 0.0722));
}

float greatest(vec3 c) {
    return max(c.r, max(c.g, c.b));
}

// Bends light above 0.75 smoothly into 1, so that bright surfaces keep their shape.
vec3 shoulder(vec3 c) {
    vec3 over = clamp(c - 0.75, 0.0, 0.5);
    return min(c, 1.25) - over * over;
}

// Adds up to half an 8-bit level of noise to a linear colour, against banding.
vec3 dither(vec3 c, vec2 pixel) {
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5;
    return c + noise * (0.0006 + 0.011 * min(c, 0.6));
}

// The light that the NEUTRAL tone map shows as this colour. It undoes the curve's toe, which would crush a dark sky.
vec3 true_color(vec3 c) {
#ifdef NEUTRAL
    float least = clamp(min(c.r, min(c.g, c.b)), 0.0, 0.04);
    c += 0.4 * sqrt(least) - least;
#endif
    return c;
}
