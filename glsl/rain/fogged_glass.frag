#version 330 core
// Fogged glass: the picture at a high mip level, magnified with a cubic B-spline so that no texel
// shows. Four bilinear taps make one cubic.
uniform sampler2D mips;
uniform float fog_level;

in vec2 uv;
out vec4 pixel;

vec4 cubic(float level) {
    vec2 size = max(floor(vec2(textureSize(mips, 0)) / exp2(level)), 1.0);
    vec2 place = uv * size - 0.5;
    vec2 t = fract(place);
    vec2 s = 1.0 - t;
    vec2 inner_low = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t);
    vec2 low = s * s * s / 6.0 + inner_low;
    vec2 a = (floor(place) - 0.5 + inner_low / low) / size;
    vec2 b = (floor(place) + 1.5 + t * t * t / (6.0 * (1.0 - low))) / size;
    return mix(mix(textureLod(mips, b, level), textureLod(mips, vec2(a.x, b.y), level), low.x),
               mix(textureLod(mips, vec2(b.x, a.y), level), textureLod(mips, a, level), low.x), low.y);
}

void main() {
#ifdef THIN_FOG
    // Texels of a pixel or two do not show.
    pixel = textureLod(mips, uv, fog_level + 0.35 * min(fog_level, 1.0));
#else
    pixel = mix(cubic(floor(fog_level)), cubic(floor(fog_level) + 1.0), fract(fog_level));
#endif
    // Mist scatters a little of all the light in the room.
    pixel += 0.025 * min(fog_level, 4.0) * (textureLod(mips, vec2(0.5), 16.0) + 0.06 - pixel);
}
