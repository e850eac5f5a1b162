// The tiles of tiled blocks. They are chosen on the processor: a lower and an upper one for each quarter of a cell.

#include "lib/cells.glsl"
#include "lib/material.glsl"

uniform sampler2D tiles;  // the numbers of those two, in two bytes each

const int ANY_TILE = ROCK_TILE | OPEN_TILE;

struct Tiles {
    Surface surface;  // Its colour is premultiplied.
    bool moves;       // whether either tile is animated
};

// A tile has two rows of the catalogue. Row 0: its x, y and slice, and its kind, plus 4 if it lies on a corner.
// Row 1: its width and height, the steps of its animation, and steps a second. Each step has the next number.
vec4 tile_row(int number, int row) {
    return texelFetch(catalogue, ivec2(number % TILES_A_ROW, FIRST_TILE_ROW + 2 * (number / TILES_A_ROW) + row), 0);
}

// It is transparent unless it is of one of these kinds.
Tiles one_tile(int number, Place p, float time, int kinds) {
    vec4 figures = tile_row(number, 1);
#ifdef ANIMATED_TILES
    number += int(frame_at(time, figures.z, figures.w));
#endif
    vec4 place = tile_row(number, 0);
    int kind = int(place.w);
    vec2 size = figures.xy, at = (kind > ANY_TILE ? fract(p.f + 0.5) : p.f) * size;

    // When a tile is enlarged, the filter blends only across the screen pixel in which two of its own meet.
    // At a whole multiple of its size there is no such pixel.
    vec2 texels = p.pixel * size, seam = floor(at + 0.5);
    at = seam + clamp((at - seam) / min(0.999 * texels, 1.0), -0.5, 0.5);
    float bias = FLAT_MIPMAP_BIAS - 0.5, smallest = floor(log2(min(size.x, size.y)));
    float mipmap = clamp(floor(log2(max(texels.x, texels.y)) - bias), 0.0, smallest);
    vec2 margin = vec2(0.5 * exp2(mipmap));  // The filter must not reach the next tile in the slice.
    vec3 texel = vec3((place.xy + clamp(at, margin, size - margin)) / SLICE_SIDE, place.z);

    float shows = float((kind & kinds) != 0);
    Surface surface = Surface(shows * textureLod(materials, texel, mipmap), textureLod(reliefs, texel, mipmap));
    return Tiles(surface, figures.z > 1.0);
}

// Both colours are premultiplied.
Surface over(Surface upper, Surface lower) {
    vec4 colour = upper.colour + lower.colour * (1.0 - upper.colour.a);
    return Surface(colour, mix(lower.relief, upper.relief, upper.colour.a / max(colour.a, 1e-4)));
}

Tiles tiles_at(Place p, float time, int kinds) {
    ivec4 bytes = ivec4(texelFetch(tiles, 2 * (p.cell & cells_mask) + ivec2(step(0.5, p.f)), 0) * 255.0 + 0.5);
    Tiles lower = one_tile(bytes.r + 256 * bytes.g, p, time, kinds);
#ifdef CORNER_TILES
    Tiles upper = one_tile(bytes.b + 256 * bytes.a, p, time, kinds);
    return Tiles(over(upper.surface, lower.surface), upper.moves || lower.moves);
#else
    return lower;
#endif
}
