#version 330 core
// A drop is a lens. It shows the picture at uv + k (uv - centre): upside down when k is below -1.
uniform sampler2D mips;
uniform vec2 picture_size;
uniform float distortion;  // k

in vec2 offset;
flat in vec4 shape;
flat in vec2 dent;
out vec4 pixel;

void main() {
    // A place in the unit disc. Above its centre, a drop is longer and narrower.
    vec2 disc = offset / shape.z;
    float above = max(disc.y, 0.0) / (1.0 + shape.w);
    disc = vec2(disc.x * (1.0 + 0.55 * shape.w * above), above + min(disc.y, 0.0));
    disc *= 1.0 + 0.3 * (dent.x * disc.x * disc.y + 0.6 * dent.y * disc.x) / (0.5 + 0.5 * dot(disc, disc));
    float radius = length(disc);
    // The edge is one pixel wide at any size. A drop smaller than a pixel fades instead of shrinking.
    float coverage = clamp((1.0 - radius) * shape.z + 0.5, 0.0, 1.0) * min(2.0 * shape.z, 1.0);

    // It is steeper at its rim, and so takes in more of the view there.
    float rim = min(radius * radius, 1.0);
    float spread = 1.0 + distortion * (1.0 + rim);
    vec2 uv = (shape.xy + offset * spread) / picture_size;
    pixel = textureLod(mips, uv, 0.8 * log2(max(abs(spread), 1.0)));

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
