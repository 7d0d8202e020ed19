#version 330 core
// A square around the light that bright_lights.frag found in each cell.
uniform sampler2D lights;
uniform sampler2D picture;
uniform vec2 radius;  // as shares of the picture
uniform float bokeh;

out vec2 disc;
flat out vec3 color;

void main() {
    disc = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
    ivec2 cells = textureSize(lights, 0);
    ivec2 cell = ivec2(gl_VertexID / 4 % cells.x, gl_VertexID / 4 / cells.x);
    vec3 light = texelFetch(lights, cell, 0).xyz;
    vec2 centre = (vec2(cell) + light.xy) / vec2(cells);

    // A lamp's middle is burnt out to white, so its hue is strengthened.
    vec3 seen = textureLod(picture, centre, 0.0).rgb;
    vec3 hue = seen / max(max(seen.r, max(seen.g, seen.b)), 0.01);
    color = hue * hue * 0.62 * bokeh * light.z;
    gl_Position = vec4(2.0 * (centre + disc * radius * (0.7 + 0.45 * light.z) * step(0.05, light.z)) - 1.0, 0.0, 1.0);
}
