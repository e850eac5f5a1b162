#version 330 core
// Paints the flat view's sky canvas, whose rows count from the ground.

#include "sky/sky.glsl"
#include "terrain/page.glsl"

out vec4 colour;

const int FAR_LEFT = 1 << 30;  // Added to a column to make it positive, where % is defined.

void main() {
    uint width = uint(panorama_width);
    int column = int((uint(page_cell.x + FAR_LEFT) % width + width - uint(FAR_LEFT) % width) % width);
    vec2 at = vec2(column, page_cell.y) + page_position();
    colour = vec4(sky_at(vec2(at.x, -at.y), vec2(0.0), at.y) + dither(page_pixel()), 1.0);
}
