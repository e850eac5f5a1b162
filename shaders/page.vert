#version 330 core
// Rectangles of a canvas, each inside one page.

in vec2 in_clip;
in ivec2 in_cell;   // of the page's top left corner
in vec2 in_offset;  // of that corner in its cell

flat out ivec2 page_cell;
flat out vec2 page_offset;

void main() {
    page_cell = in_cell;
    page_offset = in_offset;
    gl_Position = vec4(in_clip, 0.0, 1.0);
}
