// With RECORD, `object.frag` writes what the passes in `rays/` need to know of a surface, and does not shade it.
#include "finish.glsl"
#include "surface.glsl"

#ifdef RECORD
uniform vec4 depth_plane;
uniform bool keeps_color;  // or else the normal without its map, in the colour's place
uniform float glass_size;
uniform sampler2D peeled_layer;
uniform vec2 peeled_corner;
uniform float peel_gap;

vec4 record(vec3 position, vec3 normal, vec3 outward, vec3 tint, vec3 glow) {
    Surface surface = Surface(dot(depth_plane, vec4(position, 1.0)), normal, vec3(0.0), 1.0, 0.0, GLOWING);
  #if defined(PBR)
    Finish finish = finish_here(position, outward);
    surface = Surface(surface.depth, normal, vec3(0.0), finish.roughness, finish.metallic, LIT_BY_SKY);
    // One reflection is followed. Over paint it is the clear coat's, and over metal the metal's.
    if (!keeps_color && finish.clearcoat.x * (1.0 - finish.metallic) > 0.5) surface.roughness = finish.clearcoat.y;
  #elif defined(CHROME)
    surface = Surface(surface.depth, normal, vec3(0.0), 0.0, 1.0, LIT_BY_PHONG);
  #elif defined(LIT)
    surface.kind = LIT_BY_PHONG;
  #endif
    vec3 base = tint * surface_color().rgb;
  #ifdef SHEEN
    // About what cloth sends back on average.
    base += 0.1 * finish.sheen.rgb;
  #endif
  #ifdef PEEL
    float before = texelFetch(peeled_layer, ivec2(gl_FragCoord.xy + peeled_corner), 0).x;
    if ((surface.depth - before) / peel_gap < 1.0) discard;
  #endif

    bool is_lamp = keeps_color && greatest(glow) > greatest(base);
    surface.kind = is_lamp ? GLOWING : surface.kind;
    surface.color = keeps_color ? sqrt(is_lamp ? glow / max(greatest(glow), 1.0) : base) : 0.5 + 0.5 * outward;
  #ifdef GLASS
    float passing = finish.transmission * (1.0 - finish.metallic);
    surface.roughness = finish.roughness;
    if (!keeps_color) {
        surface.kind = thickness == 0.0 ? THIN : gl_FrontFacing ? ENTERS : LEAVES;
        surface.amount = surface.kind == THIN ? passing : 1.0 / ior;
        surface.color = surface.kind == ENTERS ? absorption * glass_size / (absorption * glass_size + 8.0) : sqrt(base);
    } else if (passing > 0.5) {
        surface.kind = CLEAR;
        // A ray through a solid crosses it twice.
        surface.color = sqrt(passing * (thickness == 0.0 ? base : sqrt(base * exp(-absorption * finish.thickness))));
    }
  #endif
    return packed_surface(surface);
}
#endif
