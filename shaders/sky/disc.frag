#version 330 core
// The sun or the moon over the flat view's sky canvas. It is behind the panorama's clouds and mountains.

#include "sky/sky.glsl"

uniform vec2 half_view;  // blocks
uniform vec2 middle;     // of the view: across the panorama, and above the ground
uniform vec2 disc;       // from that middle

in vec2 clip;

out vec4 colour;

void main() {
    vec2 at = clip * half_view;
    colour = disc_at(at - disc) * (1.0 - panorama_at(middle + at).a);
}
