// A sphere map is the picture of a chrome ball, seen from far away along -Z. A reflected ray r,
// in eye space, is found where the ball's normal lies halfway between r and +Z.
// `sphere_map.frag` makes the disc from the sky, and `chrome.glsl` reads it.

// uv = r.xy / m + 1/2, with m = 2 |r + (0, 0, 1)|.
vec2 sphere_map_uv(vec3 reflected) {
    return reflected.xy / max(2.0 * length(reflected + vec3(0.0, 0.0, 1.0)), 1e-4) + 0.5;
}

// The other way round. Beyond the disc it gives the ray of the rim.
vec3 sphere_map_ray(vec2 uv) {
    vec2 across = 2.0 * uv - 1.0;
    return reflect(vec3(0.0, 0.0, -1.0), normalize(vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)))));
}
