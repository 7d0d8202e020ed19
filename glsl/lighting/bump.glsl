// Surface detail that changes only the normal.
#include "landscape.glsl"

// Normal mapping: a texel holds the normal, in the frame of the texture.
vec3 mapped_normal(vec3 texel, float strength) {
    return (2.0 * texel - 1.0) * vec3(strength, strength, 1.0);
}

// Turns a normal from the frame (u, v, surface normal) into the world. The frame comes from how
// position and uv change across the screen, so a mesh needs no tangents.
vec3 bumped(vec3 detail, vec3 normal, vec3 position, vec2 uv) {
    vec3 dual_x = cross(dFdy(position), normal);
    vec3 dual_y = cross(normal, dFdx(position));
    // The sign undoes the flip of a mirrored view or a back face.
    float handedness = sign(dot(dFdx(position), dual_x));
    vec3 along_u = (dual_x * dFdx(uv.x) + dual_y * dFdy(uv.x)) * handedness;
    vec3 along_v = (dual_x * dFdx(uv.y) + dual_y * dFdy(uv.y)) * handedness;
    // Without uvs both are zero, and the normal stays as it is.
    along_u *= inversesqrt(max(dot(along_u, along_u), 1e-36));
    along_v *= inversesqrt(max(dot(along_v, along_v), 1e-36));
    return normalize(along_u * detail.x + along_v * detail.y + normal * max(detail.z, 0.05));
}

// The same in the frame that the map was baked in. The tangent's w tells on which side v lies.
vec3 bumped_along(vec3 detail, vec3 normal, vec4 tangent) {
    vec3 along_u = tangent.xyz * inversesqrt(max(dot(tangent.xyz, tangent.xyz), 1e-36));
    vec3 along_v = cross(normal, along_u) * sign(tangent.w);
    return normalize(along_u * detail.x + along_v * detail.y + normal * max(detail.z, 0.05));
}
