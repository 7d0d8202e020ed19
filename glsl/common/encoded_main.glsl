// `srgb.rs` puts this after a fragment shader, to encode its OUTPUT in the driver's place.
#undef main

void main() {
    own_main();
    // A quintic in the root, which stays within 0.1 of an 8-bit level of the sRGB curve.
    vec3 s = sqrt(clamp(OUTPUT.rgb, 0.0, 1.0));
    vec3 curve = -0.040111 + s * (1.517967 + s * (-1.402813 + s * (2.031724 + s * (-1.623786 + s * 0.517341))));
    OUTPUT.rgb = mix(12.92 * OUTPUT.rgb, curve, greaterThan(OUTPUT.rgb, vec3(0.0031308)));
}
