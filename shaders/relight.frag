#version 330 core
// Paints the lit canvas from the unlit one.

#include "lib/page.glsl"
#include "lib/light.glsl"

uniform sampler2D picture;

out vec4 colour;

void main() {
    colour = texelFetch(picture, ivec2(gl_FragCoord.xy), 0);
    colour.rgb = exposed(colour.rgb, light_at(page_cell, page_position()));
}
