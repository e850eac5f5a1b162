// Liquid lies behind the rough rim of the rock. SHORE means that a solid cell is near.

#include "lib/noise.glsl"
#include "liquid/cells.glsl"
#include "terrain/prop.glsl"
#include "terrain/tiled.glsl"

const int CLOSED_SIDES[] = int[](SHAPE_CLOSED_SIDES);  // as the bits 1 left, 2 right, 4 top and 8 bottom
const float DEEPEST_HOLLOW = 0.15;  // blocks, in a rough rim

// The pool without the cells that the solid side of a slope or a half block shuts off from this place.
Pool joined_part(Pool pool, Place p) {
#ifdef SHAPES
    Around around = around_at(p);
    ivec4 shapes = around.shapes;
    ivec4 closed = min(shapes, 1)
        * ivec4(CLOSED_SIDES[shapes.x], CLOSED_SIDES[shapes.y], CLOSED_SIDES[shapes.z], CLOSED_SIDES[shapes.w]);
    // Whether each cell is open to the one beside it, and to the one over or under it.
    vec4 across = vec4(equal(closed & ivec4(2, 1, 2, 1), ivec4(0)));
    vec4 down = vec4(equal(closed & ivec4(8, 8, 4, 4), ivec4(0)));
    across *= across.yxwz;
    down *= down.zwxy;
    vec4 joined = around.own;
    for (int i = 0; i < 2; i++) joined = max(joined, max(joined.yxwz * across, joined.zwxy * down));
    // Behind its cut, a block's hollows open towards the other cells.
    int own = own_shape(around);
    pool.open *= own != 0 && inside_cut(own, p.f) > DEEPEST_HOLLOW ? 1.0 - joined : joined;
#endif
    return pool;
}

// The share of a pixel that no solid block covers.
float clear_of_rock(Place exact) {
#ifdef SHORE
    Place p = snapped(exact);
    Around around = around_at(p);
    vec3 ripple = noise(p, 0);
    float rock = rimmed(face_at(p, around, drift_at(p), ripple), p, around, ripple).colour.a;
#ifdef TILES
#ifdef LIQUID
    // This is for the canvas, over which the animated tiles are drawn later.
    Tiles found = tiles_at(exact, 0.0, ROCK_TILE);
    rock = mix(rock, 1.0, found.moves ? 0.0 : found.surface.colour.a);
#else
    rock = mix(rock, 1.0, tile_cover_at(exact, time));
#endif
#endif
    // A see-through block has no rim, and keeps to its cell.
    bool is_solid = texelFetch(liquids, p.cell & liquids_mask, 0).r == 1.0;
#ifdef SHAPES
    int still_block = int(texelFetch(block_info, p.cell & cells_mask, 0).b * 255.0 + 0.5), shape = shape_in(p.cell);
    if (still_block > 0 && shape > 0 && !is_large(material(still_block))) rock = max(rock, cut_cover(shape, p));
#endif
    return is_solid && dot(around.own, around.ids) == 0.0 ? 0.0 : 1.0 - rock;
#else
    return 1.0;
#endif
}
