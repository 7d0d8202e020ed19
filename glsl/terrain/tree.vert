#version 330 core
// A tree is a picture that turns about its trunk to face the eye. It is lit at its corners.
#include "fog.glsl"
#include "land.glsl"
#include "project.glsl"
#include "shadow.glsl"

uniform float girth;  // how many trees each stands in for

layout(location = 0) in vec3 foot;
layout(location = 1) in vec2 traits;  // height, and a shade from 0 to 1

out vec2 uv;
out vec3 shine;
out vec4 fog;

void main() {
    uv = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
    // A fir is narrow at the top, so its picture's upper corners are left out.
    uv.x = 0.5 + (uv.x - 0.5) * mix(0.2, 1.06, uv.y);
    float height = traits.x * (1.0 - smoothstep(0.1, 0.6, mist(foot)));
    vec2 toward = normalize(view.eye.xz - foot.xz + 1e-4);
    vec3 side = vec3(toward.y, 0.0, -toward.x) * (2.0 * uv.x - 1.0) * (fract(traits.y * 16.0) < 0.5 ? 1.0 : -1.0);
    // From above it would be a sliver, so it leans back as the eye rises, until it lies flat.
    float lean = smoothstep(0.3, 1.0, normalize(view.eye - foot + 1e-4).y);
    vec3 axis = mix(vec3(0.0, 1.0, 0.0), vec3(-0.6 * toward.x, 0.1, -0.6 * toward.y), lean);
    vec3 position = foot + height * ((0.24 + 0.08 * lean) * girth * side + (0.5 - uv.y) * axis + vec3(0.0, 0.5, 0.0));
    // It is shaded as if it were round, and needles let some light through.
    vec3 normal = normalize(1.3 * side + vec3(0.6 * toward.x, 0.45, 0.6 * toward.y));
    float facing = max(0.3 + 0.9 * dot(normal, toward_light(position)), 0.08) * past_hills(position + vec3(0.0, 0.3 * traits.x * uv.y, 0.0));
    shine = (ambient(normal) + light.color * facing + matt_lamp_light(position, normal)) * (1.25 - 0.6 * uv.y) * mix(vec3(0.75, 0.9, 0.95), vec3(1.5, 1.3, 0.85), traits.y);
    fog = fog_at(position);
    project(position);
}
