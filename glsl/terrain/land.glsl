// The ground's height anywhere. Beyond the heightmap it is mirrored, and sinks away as an apron.
uniform sampler2D heights;
uniform vec3 land;  // the length of a side, and the heights of samples 0 and 1

// The width of the apron, as a share of a side.
const float APRON = 0.125;

// 0 on the heightmap, and 1 at the far edge of the apron.
float beyond_edge(vec2 place) {
    return min(length(max(abs(place) / land.x - 0.5, 0.0)) / APRON, 1.0);
}

float ground_height(vec2 place) {
    vec2 along = 1.0 - abs(1.0 - abs(place / land.x + 0.5));
    float side = float(textureSize(heights, 0).x);
    float value = textureLod(heights, (along * (side - 1.0) + 0.5) / side, 0.0).r;
    return mix(mix(land.y, land.z, value), min(land.y, land.z), pow(beyond_edge(place) + 1e-6, 2.0));
}

// Where a place lies on the map that land_map.frag draws.
vec2 land_map_uv(vec2 place) {
    return place / (land.x * (1.0 + 2.0 * APRON)) + 0.5;
}

// Seen from afar, the land stands in a ring of mist, which its peaks rise out of.
uniform float rounding;

float mist(vec3 position) {
    vec2 place = position.xz / land.x;
    float ragged = 0.03 * sin(17.0 * place.x + 3.0 * sin(11.0 * place.y)) * cos(13.0 * place.y);
    float peak = (position.y - land.y) / (land.z - land.y + 1e-6);
    return rounding * smoothstep(0.33, 0.5, length(place) + ragged - 0.13 * peak + 0.03);
}
