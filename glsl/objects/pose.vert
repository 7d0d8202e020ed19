#version 330 core
// Poses one vertex: morph targets first, and then the blend of its joints. The outputs are captured in a buffer, which
// every view of the frame then draws as if it were a still mesh.
uniform sampler2D table;  // see `Rig::table`
uniform sampler2D pose;   // three rows of each joint's matrix, and then the morph targets' weights
uniform int first_weight;

layout(location = 0) in vec3 rest_position;
layout(location = 1) in vec3 rest_normal;
layout(location = 2) in vec4 rest_tangent;
layout(location = 3) in vec3 rows;

out vec3 captured_position;
out vec3 captured_normal;
out vec4 captured_tangent;

vec4 item(sampler2D list, int number) {
    return texelFetch(list, ivec2(number & 4095, number >> 12), 0);
}

vec3 direction(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}

void main() {
    vec3 position = rest_position;
    vec3 normal = rest_normal;
    for (int row = int(rows.y); row < int(rows.z); row += 2) {
        vec4 change = item(table, row);
        float weight = item(pose, first_weight + int(change.w)).x;
        position += weight * change.xyz;
        normal += weight * item(table, row + 1).xyz;
    }
    mat3x4 blend = mat3x4(0.0);
    for (int row = int(rows.x); row < int(rows.y); row++) {
        vec2 joint = item(table, row).xy;
        int first = 3 * int(joint.x);
        blend += joint.y * mat3x4(item(pose, first), item(pose, first + 1), item(pose, first + 2));
    }
    captured_position = vec4(position, 1.0) * blend;

    // The cofactors stand for the inverse transpose, and exist even where a joint has shrunk to nothing.
    mat3 axes = transpose(mat3(blend));
    axes /= max(length(axes[0]) + length(axes[1]) + length(axes[2]), 1e-30);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float hand = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    captured_normal = hand * direction(cofactors * normal);
    captured_tangent = vec4(direction(axes * rest_tangent.xyz), hand * rest_tangent.w);
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
}
