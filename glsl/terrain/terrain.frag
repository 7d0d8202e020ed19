#version 330 core
// The ground. Its `main` stands at the end of `landscape.glsl`, with the rest of that article.
#define GROUND

in vec3 position;
in vec4 fog;
centroid in float opacity;

#include "ground_cover.glsl"
#include "shadow.glsl"
#include "landscape.glsl"
