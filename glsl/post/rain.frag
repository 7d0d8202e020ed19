#version 330 core
// Shades one of rain.vert's rectangles: a trail, or a drop with its outline and highlights.
#include "rain_extras.glsl"

in vec2 offset;
flat in vec4 shape;
flat in vec3 quirk;
out vec4 pixel;

#ifdef TRAIL

void main() {
    float along = -offset.y / shape.x;
    float across = offset.x - path(quirk, shape.x, along).x;
    float wiped = shape.w * fog_trail(across, along, shape.y, shape.z);
    // The film of water that is left bends the view a little.
    pixel = through_glass(gl_FragCoord.xy - vec2(0.6 * across, 0.0), wiped);
    pixel = wet_film(pixel, across / max(shape.z, 1e-3)) * min(2.5 * wiped, 1.0);
#ifdef FIELD
    pixel = vec4(wiped);
#endif
}

#else

void main() {
    // A place in the unit disc. Above its centre, a drop is longer and narrower.
    vec2 disc = offset / shape.z;
    float above = max(disc.y, 0.0) / (1.0 + shape.w);
    disc = vec2(disc.x * (1.0 + 0.55 * shape.w * above), above + min(disc.y, 0.0));
    disc *= 1.0 + 0.3 * (quirk.x * disc.x * disc.y + 0.6 * quirk.y * disc.x) / (0.5 + 0.5 * dot(disc, disc));
    float radius = length(disc);
    // The edge is one pixel wide at any size. A drop smaller than a pixel fades instead of shrinking.
    float coverage = clamp((1.0 - radius) * shape.z + 0.5, 0.0, 1.0) * min(2.0 * shape.z, 1.0);

    float rim = min(radius * radius, 1.0);
    pixel = through_drop(shape.xy, leaning(offset), rim);

    // Its upper rim mirrors the dark room, light gathers low inside it, and a lamp glints near the top.
    float edge = rim * rim;
    float gathered = smoothstep(0.25, 0.7, rim) * (1.0 - edge) * max(-disc.y, 0.0);
    vec2 from_glint = (disc - vec2(-0.32, 0.48)) * vec2(3.6, 5.2);
    float glint = max(1.0 - dot(from_glint, from_glint), 0.0) * smoothstep(1.0, 5.0, shape.z);
    float shine = 0.3 * gathered + 0.5 * glint * glint;
    pixel.rgb = pixel.rgb * (1.08 - edge * (0.5 + 0.3 * disc.y)) * (1.0 + 1.5 * gathered) + shine * (1.0 - pixel.rgb);
    pixel.a = max(pixel.a, max(shine, 0.5 * edge));
#ifdef FIELD
    pixel = vec4(0.5 + 0.5 * disc, 1.0, 1.0);
#endif
    pixel = clamp(pixel, 0.0, 1.0) * coverage;
}

#endif
