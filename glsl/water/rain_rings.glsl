// Rings from falling drops. Each cell of a grid gets one drop after another, and several grids overlap.
#include "hash.glsl"

// The slope of the surface. `place` counts in cells, `amount` is the share of the drops that fall, and
// `footprint` is the width of a pixel in cells. `clock` comes from `rain_clock.rs`.
vec2 rain_rings(vec2 place, float amount, vec3 clock, float footprint) {
    const int GRIDS = 4;
    const float WIDTH = 0.16;
    vec2 slope = vec2(0.0);
    for (int grid = 0; grid < GRIDS; grid++) {
        vec2 at = place + float(grid) * vec2(0.27, 0.53);
        ivec2 cell = ivec2(floor(at));
        float age = clock.y + random4(ivec3(cell, grid)).x;
        int count = int(clock.x + age) % int(clock.z);
        vec4 drop = random4(ivec3(cell, GRIDS * (count + 1) + grid));
        age = fract(age);
        vec2 outward = fract(at) - 0.35 - 0.3 * drop.xy;
        float radius = length(outward);
        // Two crests follow the front, which slows down and dies away before it leaves its cell.
        float behind = clamp((0.35 * age * (1.5 - 0.5 * age) - radius) / WIDTH, 0.0, 1.0);
        float height = 4.0 * behind * (1.0 - behind) * (1.0 - age) * (1.0 - age) * (0.5 + drop.w) * step(drop.z, amount);
        slope += outward / max(radius, 1e-4) * height * sin(12.566 * behind);
    }
    return slope * (1.0 - smoothstep(0.2 * WIDTH, 0.8 * WIDTH, footprint));
}
