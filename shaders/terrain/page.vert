#version 330 core
// Rectangles of a canvas, each inside one page.

#ifdef ROCK_KINDS
#include "lib/material.glsl"
#endif

in vec2 in_clip;
in ivec2 in_cell;       // of the page's top left corner
in vec2 in_offset;      // of that corner in its cell
in ivec2 in_materials;  // the rock and the wall, where there is only one kind near

flat out ivec2 page_cell;
flat out vec2 page_offset;
flat out ivec2 numbers;           // of those two materials
flat out vec4 rock_row, wall_row;  // and their rows of the catalogue

void main() {
    page_cell = in_cell;
    page_offset = in_offset;
#ifdef ROCK_KINDS
    numbers = in_materials + ivec2(0, FIRST_WALL);
    rock_row = catalogue_row(numbers.x);
    wall_row = catalogue_row(numbers.y);
#endif
    gl_Position = vec4(in_clip, 0.0, 1.0);
}
