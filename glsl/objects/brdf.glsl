// How a surface of tiny mirrors reflects light, by Appendix B of the glTF 2.0 specification. Each term is pi times
// the BRDF, since a light's colour is what it makes of a white surface. n is the normal, v points to the eye, l to the
// light, and h lies halfway between them.

// Schlick's approximation: the weight that takes a reflectance from its head-on to its grazing value.
float grazing(float cosine) {
    float away = 1.0 - cosine;
    float squared = away * away;
    return squared * squared * away;
}

// The GGX distribution times Smith's height-correlated visibility.
float specular_lobe(float nh, float nv, float nl, float roughness) {
    float a2 = roughness * roughness * roughness * roughness;
    float spread = (1.0 - nh * nh) + nh * nh * a2;
    float shadowing = nl * sqrt(nv * nv * (1.0 - a2) + a2) + nv * sqrt(nl * nl * (1.0 - a2) + a2);
    return 0.5 * a2 / max(spread * spread * shadowing, 1e-14);
}

// Cloth: Estevez and Kulla's distribution times Neubelt and Pettineo's visibility. `brdf_table.rs` has the same.
float sheen_lobe(float nh, float nv, float nl, float roughness) {
    float sharpness = 1.0 / max(roughness * roughness, 0.01);
    return (2.0 + sharpness) * pow(max(1.0 - nh * nh, 1e-4), 0.5 * sharpness) / (8.0 * (nl + nv - nl * nv));
}

// How rough a solid looks to what passes through it. Glass with the index of air bends nothing, and so blurs nothing.
float frosted(float roughness, float index) {
    return min(roughness * sqrt(max(2.0 * index - 2.0, 0.0)), 1.0);
}
