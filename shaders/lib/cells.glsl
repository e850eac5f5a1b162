// The cells near the view, at a texel each. A cell's texel is at `cell & cells_mask`.

#include "lib/place.glsl"

uniform ivec2 cells_mask;
uniform sampler2D corners;     // the rock round each cell's top left corner, in reading order
uniform sampler2D block_info;  // R: shadow; G: that, blurred; B: a still block that is not opaque;
                               // A: the part of a large prop, or the shape of a solid block
uniform sampler2DArray blend;  // three walls' weights to a plane, and in alpha whether there is a wall

vec2 cell_uv(ivec2 cell, vec2 f) {
    return ring_uv(cell, f, cells_mask);
}
