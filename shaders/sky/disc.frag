#version 330 core
// The sun or the moon over the flat view's sky canvas. It is behind the panorama and the far ranges.

#include "sky/sky.glsl"

uniform vec2 half_view;  // blocks
uniform vec3 middle;     // of the view: across the far ranges, above the ground, and across the panorama
uniform vec2 disc;       // from that middle

in vec2 clip;

out vec4 colour;

void main() {
    vec2 at = clip * half_view;
    colour = disc_at(at - disc) * (1.0 - panorama_at(middle.zy + at).a);
#ifdef RANGES
    colour *= 1.0 - ranges_at(middle.xy + at, vec3(0.0)).a;
#endif
}
