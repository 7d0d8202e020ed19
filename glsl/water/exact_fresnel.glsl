// The share of light that water reflects, from the cosine between the view ray and the normal.

const float WATER_INDEX = 1.333;


// The cosine of the ray after it has bent into the water, by Snell's law.
float refracted_cosine(float cosine) {
    return sqrt(1.0 - (1.0 - cosine * cosine) / (WATER_INDEX * WATER_INDEX));
}

// Fresnel's equations, as the mean of the two polarisations.
float exact_fresnel(float cosine) {
    float outside = min(abs(cosine), 1.0);
    float inside = refracted_cosine(outside);
    vec2 near = vec2(outside, inside);
    vec2 amplitudes = (near - WATER_INDEX * near.yx) / (near + WATER_INDEX * near.yx);
    return 0.5 * dot(amplitudes, amplitudes);
}
