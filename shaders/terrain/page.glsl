// For fragment shaders that paint a canvas: where in the world a pixel is.

#include "lib/place.glsl"

uniform float pixel;  // blocks

flat in ivec2 page_cell;
flat in vec2 page_offset;

ivec2 page_pixel() {
    ivec2 at = ivec2(gl_FragCoord.xy) & (PAGE - 1);
    return ivec2(at.x, PAGE - 1 - at.y);
}

// Blocks from the corner of page_cell.
vec2 page_position() {
    return page_offset + (vec2(page_pixel()) + 0.5) * pixel;
}
