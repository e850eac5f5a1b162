#version 330 core
// Paints the flat view's sky canvas, whose rows count from the ground.

#include "sky/sky.glsl"
#include "terrain/page.glsl"

uniform int first_column;  // a multiple of the panorama's width that is near the view, to keep floats exact
uniform float drift;       // blocks that the wind has moved the panorama
uniform float scale;       // of a block of the sky, to one of the map

out vec4 colour;

void main() {
    // The page's corner is wrapped into the panorama, so that a pixel is rounded alike in every view.
    float column = float(page_cell.x - first_column), width = float(panorama_width);
    vec2 at = vec2(page_cell.x & (RANGE_WIDTH - 1), page_cell.y) + page_position();
    float on_panorama = column - width * floor((column + 0.5) / width) + page_position().x - drift;
    colour = vec4(sky_at(vec2(at.x, -at.y), on_panorama, vec2(0.0), at.y * scale) + dither(page_pixel()), 1.0);
}
