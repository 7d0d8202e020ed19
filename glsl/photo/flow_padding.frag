#version 330 core
// The photo with nothing but water in it: land is replaced by its mirror image in the nearest bank.
// Alpha is the mean brightness nearby, about which `flow.frag` keeps the contrast.
uniform sampler2D picture;  // premultiplied
uniform sampler2D offsets;  // to the nearest clear water: smoothed in xy, and exact in zw
uniform vec3 water_color;
uniform vec2 radius;

in vec2 uv;
out vec4 pixel;

vec2 offset_to_water(vec2 at) {
    ivec2 size = textureSize(offsets, 0);
    // The picture is mirrored beyond its edges.
    return texelFetch(offsets, min(ivec2((1.0 - abs(1.0 - abs(at))) * vec2(size)), size - 1), 0).zw;
}

bool is_water(vec2 at) {
    return offset_to_water(at) == vec2(0.0);
}

vec3 color_at(vec2 at) {
    vec4 color = textureLod(picture, at, 0.0);
    return color.rgb + (1.0 - color.a) * water_color;
}

void main() {
    vec2 to_bank = texture(offsets, uv).xy;
    vec2 source = uv + offset_to_water(uv);
    // In a narrow stream the mirror image lies on the other bank, so a nearer place must do.
    if (is_water(uv + 1.4 * to_bank)) source = uv + 1.4 * to_bank;
    if (is_water(uv + 2.0 * to_bank)) source = uv + 2.0 * to_bank;
    if (is_water(uv)) source = uv;

    vec3 color = color_at(source);
    vec4 sum = vec4(color, 1.0);
    for (int tap = 0; tap < 12; tap++) {
        // A sunflower's spiral covers a disc evenly.
        float angle = 2.4 * float(tap);
        vec2 at = source + radius * sqrt(float(tap + 1) / 12.0) * vec2(cos(angle), sin(angle));
        if (is_water(at)) sum += vec4(color_at(at), 1.0);
    }
    pixel = vec4(color, dot(sum.rgb, vec3(1.0 / 3.0)) / sum.a);
}
