#version 330 core
// Paints the canvas again from its unlit copy, where only the light has changed.

#define LIGHT
#include "terrain/page.glsl"
#include "light/map.glsl"

uniform sampler2D picture;

out vec4 colour;

void main() {
    colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    colour.rgb = exposed(colour.rgb, light_at(page_cell, page_position()));
}
