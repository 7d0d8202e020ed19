// Mirrors are planes, so a ray meets them exactly.

const int MAX_PANES = 8;

uniform int pane_count;
uniform mat4 to_pane[MAX_PANES];  // into a space where it is the square y = 0 from -1 to 1
uniform samplerCube pane_map;     // their own surfaces, premultiplied

// The normal of the first mirror that a ray meets, and the distance to it, or else `limit`.
vec4 nearest_pane(vec3 origin, vec3 ray, float limit) {
    vec4 nearest = vec4(0.0, 0.0, 0.0, limit);
    for (int pane = 0; pane < pane_count; pane++) {
        vec3 start = (to_pane[pane] * vec4(origin, 1.0)).xyz;
        vec3 heading = mat3(to_pane[pane]) * ray;
        float along = -start.y / min(heading.y, -1e-9);
        vec2 hit = abs(start.xz + along * heading.xz);
        if (along > 1e-4 && along < nearest.w && heading.y < 0.0 && max(hit.x, hit.y) <= 1.0) {
            nearest = vec4(to_pane[pane][0].y, to_pane[pane][1].y, to_pane[pane][2].y, along);
        }
    }
    return nearest;
}
