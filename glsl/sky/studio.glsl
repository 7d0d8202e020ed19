// A photographer's studio, as the things in it see it: softboxes for highlights, and dark flags between them, without
// which metal would have no shape.

// 1 within a rectangle and 0 outside. `place` is its azimuth from +Z towards +X and its elevation, in degrees.
float panel(vec3 ray, vec2 place, vec2 half_size, float softness) {
    vec2 angles = radians(place);
    vec3 ahead = vec3(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
    vec3 aside = vec3(cos(angles.x), 0.0, -sin(angles.x));
    vec2 across = abs(ray * mat2x3(aside, cross(ahead, aside))) / (max(dot(ray, ahead), 1e-3) * half_size);
    vec2 inside = 1.0 - smoothstep(1.0 - softness, 1.0 + softness, across);
    // A softbox is brightest in its middle.
    return inside.x * inside.y * exp(-0.35 * dot(across, across));
}

vec3 studio_light(vec3 ray, vec3 backdrop) {
    float floor_share = 1.0 - smoothstep(-0.3, -0.02, ray.y);
    float flags = panel(ray, vec2(-95.0, 5.0), vec2(0.3, 1.2), 0.5) + panel(ray, vec2(125.0, 5.0), vec2(0.3, 1.2), 0.5);
    float room = mix(0.2, 0.45, floor_share) * (1.0 - 0.85 * flags) + 0.5 * smoothstep(0.5, 1.0, -ray.z);
    float key = panel(ray, vec2(-38.0, 22.0), vec2(0.36, 0.62), 0.08);
    float fill = panel(ray, vec2(72.0, 8.0), vec2(0.2, 0.85), 0.12);
    float front = panel(ray, vec2(20.0, -4.0), vec2(0.6, 0.6), 0.9);
    float top = panel(ray, vec2(200.0, 62.0), vec2(0.6, 0.36), 0.1);
    float rim = panel(ray, vec2(-135.0, 18.0), vec2(0.14, 0.6), 0.15);
    return backdrop * room + 3.6 * key + 2.0 * fill + 0.3 * front + 2.4 * top + 3.0 * rim;
}
