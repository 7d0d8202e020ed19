// Distance impostors (Szirmay-Kalos et al. 2005). A cube map is right only for rays from its
// centre. With distances stored too, any ray can be followed until it passes into a surface.
// Places here count from that centre. What a chrome object shows of ITSELF is found in depth layers, as for metal.
#include "depth_layers.glsl"
#include "panes.glsl"

const int MAX_NEIGHBOURS = 16;
const int MAX_BALLS = 8;
const int STEPS = 20;
const int HALVINGS = 5;
const float FAR = 1e8;

uniform samplerCube cube_map;      // with PARALLAX, only what is far: sky, land and water
uniform samplerCube near_map;      // the objects, with alpha 0 between them
uniform samplerCube distance_map;  // to their front and to their back
uniform vec3 map_centre;
uniform float map_texel;           // the angle that a texel covers
uniform int neighbour_count;
uniform mat4 to_neighbour[MAX_NEIGHBOURS];  // into a space where it fits the cube from -1 to 1
uniform int ball_count;
uniform mat4 to_ball[MAX_BALLS];            // chrome balls, into a space where each has a radius of 1
uniform vec4 ball_tint[MAX_BALLS];

// Whether the piece of a ray from `from` to `to` touches what the map holds in the direction of `to`.
bool touches(vec3 from, vec3 to) {
    vec2 solid = textureLod(distance_map, to, 0.0).rg;
    float a = length(from);
    float b = length(to);
    // At an outline, a texel may hold a front without its back.
    float back = solid.y < FAR ? solid.y : solid.x;
    return max(a, b) >= solid.x * (1.0 - map_texel) && min(a, b) <= back * (1.0 + map_texel);
}

// The stretch of a ray that lies in a neighbour's box. It is empty if the ray misses.
vec2 chord(int neighbour, vec3 origin, vec3 ray) {
    return span_in_cube((to_neighbour[neighbour] * vec4(origin, 1.0)).xyz, mat3(to_neighbour[neighbour]) * ray);
}

// How far along the ray the nearest object is, or `limit` if there is none before that. Steps are
// spent only inside the objects' boxes, which keeps them short enough not to jump over an edge.
float march_neighbours(vec3 origin, vec3 ray, float limit) {
    float stride = 0.0;
    for (int neighbour = 0; neighbour < neighbour_count; neighbour++) {
        vec2 span = chord(neighbour, origin, ray);
        span.y = min(span.y, limit);
        float step_length = (span.y - span.x) / float(STEPS);
        for (int taken = step_length > 0.0 ? 0 : STEPS; taken < STEPS; taken++) {
            float along = span.x + (float(taken) + 0.5) * step_length;
            if (touches(origin + (along - step_length) * ray, origin + along * ray)) {
                limit = along;
                stride = step_length;
                break;
            }
        }
    }
    for (int halving = stride > 0.0 ? 0 : HALVINGS; halving < HALVINGS; halving++) {
        stride *= 0.5;
        if (touches(origin + (limit - 2.0 * stride) * ray, origin + (limit - stride) * ray)) limit -= stride;
    }
    return limit;
}

// The normal of the first chrome ball that a ray meets and the distance to it, if that is nearer than `nearest`. Its
// number is returned, or -1.
int nearest_ball(vec3 origin, vec3 ray, inout vec4 nearest) {
    int found = -1;
    for (int ball = 0; ball < ball_count; ball++) {
        vec3 start = (to_ball[ball] * vec4(origin, 1.0)).xyz;
        vec3 heading = mat3(to_ball[ball]) * ray;
        float closest = -dot(start, heading) / dot(heading, heading);
        vec3 aside = start + closest * heading;
        float along = closest - sqrt(max(1.0 - dot(aside, aside), 0.0) / dot(heading, heading));
        if (dot(aside, aside) < 1.0 && dot(start, start) > 1.001 && along > 0.0 && along < nearest.w) {
            nearest = vec4(normalize((start + along * heading) * mat3(to_ball[ball])), along);
            found = ball;
        }
    }
    return found;
}

// The colour along a ray, and a number that tells different paths apart.
vec4 trace(vec3 origin, vec3 outward, vec3 ray) {
    vec3 color = vec3(0.0);
    vec3 left = vec3(1.0);
    float path = 0.0;
    for (int bounce = 0; bounce < 4; bounce++) {
        vec4 mirror = nearest_pane(origin, ray, FAR);
        int ball = nearest_ball(origin, ray, mirror);
        vec3 tint = ball_tint[max(ball, 0)].rgb;
        bool is_chrome = ball >= 0;
#ifdef ITSELF
        float own = march(lifted(origin + map_centre, outward), ray, mirror.w);
        vec3 met = lifted(origin + map_centre, outward) + own * ray;
        Surface itself = layer_surface(met);
        if (own < mirror.w) {
            origin = met - map_centre - own * ray;
            mirror = vec4(faceforward(itself.normal, ray, itself.normal), own);
            tint = itself.color, is_chrome = true;
        }
#endif
        float along = march_neighbours(origin, ray, mirror.w);
        if (along >= FAR) break;
        origin += along * ray;
        if (along < mirror.w) {
            // Dividing by alpha takes the empty texels out of the filter, and with them any fringe.
            vec4 texel = textureLod(near_map, origin, 0.0);
            return vec4(color + left * texel.rgb / max(texel.a, 0.02), path + 0.5);
        }
        vec4 surface = is_chrome ? vec4(0.0) : textureLod(pane_map, origin, 0.0);
        color += left * surface.rgb;
        left *= is_chrome ? tint : vec3(1.0 - surface.a);
        ray = reflect(ray, mirror.xyz);
        outward = normalize(mirror.xyz);
        path += is_chrome ? 5.0 : 1.0;
    }
    return vec4(color + left * textureLod(cube_map, ray, 0.0).rgb, path);
}

// One ray a pixel, and three more where neighbouring pixels' rays end differently.
vec3 marched_reflection(vec3 position, vec3 normal, vec3 reflected) {
    const vec2 SPREAD[3] = vec2[](vec2(0.37, 0.12), vec2(-0.29, 0.26), vec2(-0.08, -0.38));
    vec3 origin = position - map_centre;
    mat2x3 origin_change = mat2x3(dFdx(origin), dFdy(origin));
    mat2x3 ray_change = mat2x3(dFdx(reflected), dFdy(reflected));
    vec4 first = trace(origin, normal, normalize(reflected));
    // A derivative is defined only where all pixels take the same way, so it stays outside the loop.
    int more = fwidth(first.a) > 0.0 ? 3 : 0;
    vec3 sum = first.rgb;
    for (int ray = 0; ray < more; ray++) {
        // Where the reflection changes fast, as at the chrome's own outline, that rate holds for less than a pixel.
        vec2 shift = SPREAD[ray] / (1.0 + 10.0 * (length(ray_change[0]) + length(ray_change[1])));
        sum += trace(origin + origin_change * shift, normal, normalize(reflected + ray_change * shift)).rgb;
    }
    return sum / float(more + 1);
}
