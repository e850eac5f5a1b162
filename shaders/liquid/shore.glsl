// Liquid lies behind the rough rim of the rock. SHORE means that a solid cell is near.

#include "lib/noise.glsl"
#include "liquid/cells.glsl"
#include "terrain/tiled.glsl"

// The share of a pixel that no solid block covers.
float clear_of_rock(Place exact) {
#ifdef SHORE
    Place p = snapped(exact);
    Around around = around_at(p);
    vec3 ripple = noise(p, 0);
    float rock = rimmed(face_at(p, around, drift_at(p), ripple), p, around, ripple).colour.a;
#ifdef TILES
    Tiles found = tiles_at(exact, time, ROCK_TILE);
#ifdef LIQUID
    found.surface.colour.a *= float(!found.moves);  // These are drawn later, over the canvas.
#endif
    rock = mix(rock, 1.0, found.surface.colour.a);
#endif
    // A see-through block has no rim, and keeps to its cell.
    bool is_solid = texelFetch(liquids, p.cell & liquids_mask, 0).r == 1.0;
    return is_solid && dot(around.own, around.ids) == 0.0 ? 0.0 : 1.0 - rock;
#else
    return 1.0;
#endif
}
