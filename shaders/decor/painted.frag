#version 330 core
// Paints still decor over the terrain's canvas, unlit. With EMISSION it paints only that.
// A sprite goes behind the rock's rough rim, what is buried shows only on the rock, and trim lies over both.

#include "decor/piece.glsl"
#include "lib/noise.glsl"
#include "terrain/page.glsl"
#include "terrain/tiled.glsl"

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 relief;

const float CORNER_DROOP = 0.3;  // blocks by which the rim falls away at a corner

// The share of this pixel in which the rock lets the piece show.
float showing(Place p) {
    Around around = around_at(p);
    if (kind.x == PLACE_BURIED || kind.x == PLACE_TOPSOIL) {
        // It fades out before the rim and before any other block, so that it never hides ore.
        vec4 own_block = vec4(equal(around.ids, vec4(kind.z)));
        float share = dot(around.own, own_block) * smoothstep(0.55, 0.8, dot(around.weights, own_block));
#ifdef SHAPES
        share *= mix(1.0, smoothstep(0.03, 0.2, depth_among(around.shapes, around.t)), nearness_to_cut(around));
#endif
        return share;
    }
    if (around.opaque == vec4(0.0)) return 1.0;
    Material m = material(int(heaviest(around.ids, around.weights).x));
    return 1.0 - rimmed(Face(surface_at(m, p, drift_at(p)), m.square), p, around, noise(p, 0)).colour.a;
}

// The same for tiles, which may be partly clear.
float showing_by_tiles(Place exact) {
    float cover = tile_cover_at(exact, 0.0);
    if (kind.x == PLACE_BURIED || kind.x == PLACE_TOPSOIL) return is_tiled(kind.z) ? cover : 1.0;
    return 1.0 - cover;
}

void main() {
    Place p = place_at(page_cell, page_position(), pixel);
    vec2 at = vec2(p.cell - piece_cell) + p.f;
    at.y -= mix(drop.x, drop.y, at.x);
    Surface piece = piece_at(at, pixel, CORNER_DROOP);
    colour = piece.colour;
    if (kind.y != STYLE_TRIM) colour *= showing(p) * showing_by_tiles(exact_place_at(page_cell, page_position(), pixel));
#ifdef EMISSION
    relief = vec4(piece.relief.w * sqrt(colour.a));  // The root lets a faint halo light the wall behind it.
#else
    // A stain or a shadow leaves the surface under it its own shape.
    relief = vec4(piece.relief.xyz, 1.0) * colour.a * colour.a;
#endif
}
