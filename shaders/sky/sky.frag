#version 330 core
// Paints the flat view's sky canvas, whose rows count from the ground.

#include "terrain/page.glsl"
#include "lib/noise.glsl"
#include "sky/sky.glsl"

uniform int panorama_width;  // blocks
uniform float panorama_lod;

out vec4 colour;

void main() {
    vec2 at = page_position();
    // The offset keeps the operand positive, where % is defined.
    int across = int(uint(page_cell.x + 1073741824) % uint(panorama_width));
    float turn = (float(across) + at.x) / float(panorama_width);
    colour = vec4(sky_at(turn, -(float(page_cell.y) + at.y), panorama_lod) + dither(page_pixel()), 1.0);
}
