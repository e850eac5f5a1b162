// A point of the world as a whole cell and a fraction, which stays exact a billion rows down.

struct Place {
    ivec2 cell;
    vec2 f;       // from the cell's top left corner, 0 to 1
    float pixel;  // blocks that one pixel spans here
};

Place place_at(ivec2 base, vec2 offset, float pixel) {
    vec2 whole = floor(offset);
    vec2 f = offset - whole;
#ifdef ART_PIXELS
    // In pixel art, all that is derived from a place falls on the art's own pixels.
    if (pixel * ART_PIXELS <= 1.0) f = (floor(f * ART_PIXELS) + 0.5) / ART_PIXELS;
#endif
    return Place(base + ivec2(whole), f, pixel);
}

// A place in a texture that wraps round every `mask + 1` cells.
vec2 ring_uv(ivec2 cell, vec2 f, ivec2 mask) {
    // In steps of 1/256, the filter's weights are the same wherever in the texture the cell lies.
    return (vec2(cell & mask) + floor(f * 256.0 + 0.5) / 256.0) / vec2(mask + 1);
}

// 1, falling to 0 between a zoom of 20 and one of 4, where fine shapes would only be noise.
float detail_at(Place p) {
    return clamp(1.25 - 5.0 * p.pixel, 0.0, 1.0);
}

vec2 ease(vec2 t) {
    return t * t * (3.0 - 2.0 * t);
}
