#version 330 core
// Rectangles of a canvas, each inside one page.

#ifndef ROCKS
#define ROCKS 0
#endif
#if ROCKS == 1
#include "lib/material.glsl"
#endif

in vec2 in_clip;
in ivec2 in_cell;   // of the page's top left corner
in vec2 in_offset;  // of that corner in its cell
in int in_block;    // if there is only one kind near

flat out ivec2 page_cell;
flat out vec2 page_offset;
flat out vec4 page_material;
flat out int page_block;

void main() {
    page_cell = in_cell;
    page_offset = in_offset;
    page_block = in_block;
#if ROCKS == 1
    Material m = material(in_block);
    page_material = vec4(m.repeats, m.slice, m.square);
#else
    page_material = vec4(0.0);
#endif
    gl_Position = vec4(in_clip, 0.0, 1.0);
}
