// Slopes and half blocks. theme/shapes.py has their ids and their geometry.

#include "lib/cells.glsl"

const vec3 CUTS[] = vec3[](SHAPE_CUTS);

// The shape of a solid block. In the cells of a large prop, this number is the prop's part instead.
int shape_in(ivec2 cell) {
    return int(texelFetch(block_info, cell & cells_mask, 0).a * 255.0 + 0.5);
}

// Blocks by which a place in a cell is on the solid side of a shape's cut. It is negative on the open side.
float inside_cut(int shape, vec2 f) {
    return dot(CUTS[shape], vec3(f, 1.0));
}

// Blocks over which an edge is smoothed.
float softness(Place p) {
#ifdef ART_PIXELS
    if (p.pixel * ART_PIXELS <= 1.0) return 1e-4;
#endif
    return p.pixel;
}

// The share of a pixel that is on the solid side of the cut. Pixel art counts the diagonal as solid.
float cut_cover(int shape, Place p) {
    return shape == 0 ? 1.0 : clamp(0.5 + (inside_cut(shape, p.f) + 1e-3) / softness(p), 0.0, 1.0);
}

// Blocks by which a place is inside the solid parts of four cells, or a negative number outside them.
// `t` is from the centre of the first. Other cells are at least half a block away, so it stops short of that.
float depth_among(ivec4 shapes, vec2 t) {
    vec4 u = t.x + vec2(0.5, -0.5).xyxy, v = t.y + vec2(0.5, -0.5).xxyy;
    vec4 across = max(abs(u - 0.5) - 0.5, 0.0), down = max(abs(v - 0.5) - 0.5, 0.0);
    vec4 to_cell = sqrt(across * across + down * down);
    vec4 inside = vec4(inside_cut(shapes.x, vec2(u.x, v.x)), inside_cut(shapes.y, vec2(u.y, v.y)),
                       inside_cut(shapes.z, vec2(u.z, v.z)), inside_cut(shapes.w, vec2(u.w, v.w)));
    vec4 to_open = max(to_cell, inside), to_solid = max(to_cell, -inside);
    float depth = min(min(to_open.x, to_open.y), min(to_open.z, to_open.w))
                - min(min(to_solid.x, to_solid.y), min(to_solid.z, to_solid.w));
    return clamp(depth, -1.0 / 3.0, 1.0 / 3.0);
}
