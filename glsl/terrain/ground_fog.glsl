// The ground's pixel in the fog. With DISSOLVE, its outer edge is blended into the sky.
in vec4 fog;
in float presence;

vec4 in_fog(vec3 color) {
    vec4 fogged = vec4(mix(color, fog.rgb, fog.a), 1.0);
#ifdef DISSOLVE
    fogged *= clamp(presence, 0.0, 1.0);
#endif
    return fogged;
}
