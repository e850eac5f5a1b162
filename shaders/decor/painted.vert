#version 330 core
// The part of a piece of decor that lies in one page of a canvas.

#include "decor/instance.glsl"

in vec4 in_clip;  // left, top, right and bottom
in ivec2 in_page_cell;
in vec2 in_page_offset;

flat out ivec2 page_cell;
flat out vec2 page_offset;

void main() {
    hand_on_piece();
    page_cell = in_page_cell;
    page_offset = in_page_offset;
    gl_Position = vec4(mix(in_clip.xy, in_clip.zw, quad_corner()), 0.0, 1.0);
}
