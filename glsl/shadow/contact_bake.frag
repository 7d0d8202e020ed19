#version 330 core
// How much of the sky an object hides from each point of the pane under it. In each direction, the lowest-looking part
// of its underside sets a horizon, and all above that counts as hidden.
uniform sampler2D underside;  // its height above the pane, as a share of `range`
uniform float range;          // as a share of the map

in vec2 uv;
out vec4 pixel;

void main() {
    const int DIRECTIONS = 12;
    const int STEPS = 8;
    // Neighbours look in slightly different places, which turns rings and spokes into a fine grain.
    vec2 jitter = fract(mat2(0.7548777, 0.5698403, 0.5698403, 0.2451223) * gl_FragCoord.xy);
    float hidden = 0.0;
    for (int turn = 0; turn < DIRECTIONS; turn++) {
        float angle = 6.2831853 * (float(turn) + jitter.x) / float(DIRECTIONS);
        float most = 0.0;
        for (int tap = 0; tap < STEPS; tap++) {
            // The steps start short.
            float away = (float(tap) + fract(0.618034 * float(turn) + jitter.y)) / float(STEPS);
            away *= away;
            float height = textureLod(underside, uv + range * away * vec2(cos(angle), sin(angle)), 0.0).r;
            float squared = away * away + height * height;
            float nearness = max(1.0 - sqrt(squared), 0.0);
            most = max(most, nearness * nearness * (away * away + 1e-4) / (squared + 1e-4));
        }
        hidden += most;
    }
    // Light from the pane itself is hidden too, which deepens the shadow.
    hidden /= float(DIRECTIONS);
    pixel = vec4(hidden * (2.0 - hidden));
}
