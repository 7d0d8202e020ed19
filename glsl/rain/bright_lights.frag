#version 330 core
// For each cell of a grid, the light in it that is brightest: its place in the cell, and how much it stands out.
uniform sampler2D picture;
uniform vec2 cells;

out vec4 pixel;

float light_at(vec2 place) {
    vec3 color = textureLod(picture, place / cells, 0.0).rgb;
    float light = 0.5 * max(color.r, max(color.g, color.b)) + dot(color, vec3(0.15, 0.3, 0.05));
    return light * light;
}

void main() {
    // The search reaches into the next cells, so that a light on a border belongs to only one.
    const int TAPS = 6;
    vec2 corner = floor(gl_FragCoord.xy);
    vec3 best = vec3(0.0);
    for (int row = -1; row <= TAPS; row++) {
        for (int column = -1; column <= TAPS; column++) {
            vec2 place = (vec2(column, row) + 0.5) / float(TAPS);
            float light = light_at(corner + place);
            best = light > best.z ? vec3(place, light) : best;
        }
    }
    // Against its brightest side but one, a lamp stands out, and the edge of the sky does not.
    vec2 brightest = vec2(0.0);
    for (int side = 0; side < 8; side++) {
        float angle = 0.7854 * float(side);
        float light = light_at(corner + best.xy + 0.9 * vec2(cos(angle), sin(angle)));
        brightest = vec2(max(brightest.x, light), max(brightest.y, min(brightest.x, light)));
    }
    bool is_inside = all(lessThan(abs(best.xy - 0.5), vec2(0.5)));
    pixel = vec4(best.xy, is_inside ? best.z * smoothstep(0.03, 0.35, best.z - brightest.y) : 0.0, 1.0);
}
