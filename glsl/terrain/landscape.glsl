// The landscape, after an account of a 2015 graphics course, on Matias' Programming Blog. Its three techniques stand
// here in its order, and then the shader that draws the ground. `ray` is a unit vector from the eye.
// Of what it only lists, blur and edge detection are in `post/`, and the loaders in `src/assets/load/`.
// `day`, and the sky's colours, stars and clouds, come from `daylight.glsl`.
#include "daylight.glsl"

// 1. Day and night. `day.sun` points to the sun, which `daylight.rs` turns about the sky; the light follows it.

// Where a ray that goes up meets an imaginary plane of sky, at the height H: p + r (H - p.y) / r.y.
// The article has this last, for its water. It stands here since the clouds need it too.
vec2 sky_plane_hit(vec3 origin, vec3 ray, float height) {
    return origin.xz + ray.xz * (height - origin.y) / max(ray.y, 0.01);
}

// The sun is no mesh: it is wherever the dot product of the ray and its direction is close to 1. The article's
// threshold, 0.95, is 18 degrees wide, so it bounds the glow, and the disc lies inside.
vec3 sky_with_glow(vec3 ray) {
    float toward_sun = dot(ray, day.sun);
    return sky_gradient(ray) + day.sun_color * smoothstep(0.95, 1.0, toward_sun) * glow_falloff(toward_sun);
}

// The whole sky, as `sky.frag` draws it.
vec3 day_night_sky(vec3 origin, vec3 ray) {
    vec3 sun = 12.0 * day.sun_color * smoothstep(0.99972, 0.99988, dot(ray, day.sun));
    // As the sun sets, `night` rises from 0 to 1, and the sky fills with stars.
    vec3 stars = day.night * moon_and_stars(ray);
    float above_horizon = smoothstep(-0.005, 0.015, ray.y);
    // The clouds are a picture on the sky plane.
    vec4 cloud = clouds_at(sky_plane_hit(origin, to_clouds(ray), cloud_plane(origin, ray)), ray);
    vec3 clear = deepened_below(sky_with_glow(ray), ray) + (sun + stars) * above_horizon * (1.0 - cloud.a);
    return mix(clear, cloud.rgb, cloud.a);
}

// 2. Relief mapping. Three nearby texels form a triangle, whose heights are their brightness. This is its normal.
// `spacing` is how far apart they lie, in the units of the heights.
vec3 relief_normal(float here, float along_u, float along_v, float spacing) {
    return normalize(cross(vec3(spacing, 0.0, along_u - here), vec3(0.0, spacing, along_v - here)));
}

// The same from a texture. `weights` turn a texel into its brightness, and white stands 1/50 of the picture above black.
vec3 relief(sampler2D map, vec2 uv, float spacing, vec4 weights) {
    float here = dot(texture(map, uv), weights);
    float along_u = dot(texture(map, uv + vec2(spacing, 0.0)), weights);
    float along_v = dot(texture(map, uv + vec2(0.0, spacing)), weights);
    return relief_normal(0.02 * here, 0.02 * along_u, 0.02 * along_v, spacing);
}

// 3. Water. `water.vert` lifts each vertex by A sin(kx + t) cos(kz + t).
float wave_height(vec2 place, float amplitude, float wave_number, float time) {
    return amplitude * sin(wave_number * place.x + time) * cos(wave_number * place.y + time);
}

// A ripple that leans far over reflects more water, and so the sky again.
vec3 reflected_upward(vec3 ray, vec3 normal) {
    vec3 reflected = reflect(ray, normal);
    return vec3(reflected.x, abs(reflected.y), reflected.z);
}

// The fake reflection draws no mirrored scene. The reflected ray looks the sky up, and meets its plane in `sky_plane_hit`.
vec3 fake_sky_reflection(vec3 position, vec3 normal, vec3 ray) {
    return day_night_sky(position, reflected_upward(ray, normal));
}

#ifdef GROUND
// The ground: textures, relief or normal mapping, Phong shading and fog. `terrain.vert` has lifted it to the heightmap,
// and `terrain.frag` has brought in what grows where.
out vec4 pixel;

void main() {
    Cover cover = cover_here();
    vec2 bump = vec2(0.0);
  #if defined(RELIEF) && defined(TEXTURE)
    bump = relief(color_map, cover.picture_uv, texel_spacing(color_map, cover.picture_uv), PICTURE_HEIGHT).xy;
  #elif defined(RELIEF)
    bump = relief(ground, cover.fine_uv, texel_spacing(ground, cover.fine_uv), fine_heights(cover)).xy
        + relief(ground, cover.broad_uv, texel_spacing(ground, cover.broad_uv), broad_heights(cover)).xy * BROAD_TURN;
  #elif defined(NORMAL_MAP)
    bump = mapped_bump(cover);
  #endif
    // The ground is nearly level, so the bump's x and y simply lean its normal along x and z.
    vec3 normal = normalize(cover.normal + cover.bumpiness * vec3(bump.x, 0.0, bump.y));

    vec3 ray = normalize(position - view.eye);
    vec3 color = phong(position, normal, ray, cover.diffuse, cover.specular, GROUND_SHININESS, lit_share_of_ground(position));
    pixel = vec4(mix(color, fog.rgb, fog.a), 1.0) * opacity;
}
#endif
