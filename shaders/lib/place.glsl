// A point of the world as a whole cell and a fraction, which stays exact a billion rows down.

#include "portable/detail.glsl"

struct Place {
    ivec2 cell;
    vec2 f;       // from the cell's top left corner, 0 to 1
    float pixel;  // blocks that one pixel spans here
};

// For pictures that keep their own pixels, which may be finer than the rest of a theme's pixel art.
Place exact_place_at(ivec2 base, vec2 offset, float pixel) {
    vec2 whole = floor(offset);
    return Place(base + ivec2(whole), offset - whole, pixel);
}

vec2 place_in_cell(vec2 f, float pixel) {
#ifdef ART_PIXELS
    f = on_art_pixel(f, pixel, ART_PIXELS);
#endif
    return f;
}

Place snapped(Place exact) {
    return Place(exact.cell, place_in_cell(exact.f, exact.pixel), exact.pixel);
}

Place place_at(ivec2 base, vec2 offset, float pixel) {
    return snapped(exact_place_at(base, offset, pixel));
}

// A place in a texture that wraps round every `mask + 1` cells.
vec2 ring_uv(ivec2 cell, vec2 f, ivec2 mask) {
    // In steps of 1/256, the filter's weights are the same wherever in the texture the cell lies.
    return (vec2(cell & mask) + floor(f * 256.0 + 0.5) / 256.0) / vec2(mask + 1);
}

float detail_at(Place p) {
    return detail_for(p.pixel);
}
