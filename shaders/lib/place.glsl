// A point of the world as a whole cell and a fraction, which stays exact a billion rows down.

#include "portable/detail.glsl"

struct Place {
    ivec2 cell;
    vec2 f;       // from the cell's top left corner, 0 to 1
    float pixel;  // blocks that one pixel spans here
};

Place place_at(ivec2 base, vec2 offset, float pixel) {
    vec2 whole = floor(offset);
    vec2 f = offset - whole;
#ifdef ART_PIXELS
    f = on_art_pixel(f, pixel, ART_PIXELS);
#endif
    return Place(base + ivec2(whole), f, pixel);
}

// A place in a texture that wraps round every `mask + 1` cells.
vec2 ring_uv(ivec2 cell, vec2 f, ivec2 mask) {
    // In steps of 1/256, the filter's weights are the same wherever in the texture the cell lies.
    return (vec2(cell & mask) + floor(f * 256.0 + 0.5) / 256.0) / vec2(mask + 1);
}

float detail_at(Place p) {
    return detail_for(p.pixel);
}
