// The images of blocks that are not opaque.

#include "lib/cells.glsl"
#include "lib/material.glsl"
#include "lib/shapes.glsl"

bool is_large(Material m) {
    return texelFetch(catalogue, ivec2(m.number, 1), 0).w > 0.0;
}

// Which cell of a large prop's image shows in this cell of the map, from the image's top left.
ivec2 part_in(ivec2 cell) {
    int part = int(texelFetch(block_info, cell & cells_mask, 0).a * 255.0 + 0.5);
    return ivec2(part % MAX_PROP_SIDE, part / MAX_PROP_SIDE);
}

// The image of the block that shows in `cell`. Its colour is premultiplied.
Surface prop_at(Material m, Place p, ivec2 cell) {
    // Stay half a pixel in from the image's edge, so that the filter does not bring in the far side.
    float margin = min(0.5 * p.pixel, 0.5);
    vec2 f = vec2(p.cell - cell) + p.f;
#ifdef LARGE_PROPS
    if (is_large(m)) {
        ivec2 part = part_in(cell);
        f += place_in_cell(p.f, p.pixel) - p.f;
        vec2 uv = clamp((vec2(part) + f) * m.repeats, margin * m.repeats, 1.0 - margin * m.repeats);
        float span = p.pixel * min(m.repeats.x, m.repeats.y);
        return sample_slice(vec3(uv, m.slice + variant_offset(m.number, cell - part)), span);
    }
#endif
    Surface surface = surface_at(m, Place(cell, clamp(f, margin, 1.0 - margin), p.pixel), vec3(0.0));
#ifdef SHAPES
    surface.colour *= cut_cover(min(shape_in(cell), SHAPE_EMPTY), Place(cell, f, p.pixel));
#endif
    return surface;
}
