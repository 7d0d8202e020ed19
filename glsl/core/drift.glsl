// A tiling map that slides along `heading`. `drift` holds how far two copies have slid, and the
// second's share. Only a loop needs the second: it fades in to end where the first began.
vec4 drifting(sampler2D map, vec2 uv, vec2 heading, vec3 drift) {
    vec4 first = texture(map, uv - heading * drift.x);
#ifdef LOOP
    vec4 second = texture(map, uv - heading * drift.y);
    // A plain mix of two noises is paler than either, so the contrast is restored about their mean.
    vec4 mean = textureLod(map, vec2(0.5), 16.0);
    vec2 shares = normalize(vec2(1.0 - drift.z, drift.z));
    return mean + shares.x * (first - mean) + shares.y * (second - mean);
#else
    return first;
#endif
}
