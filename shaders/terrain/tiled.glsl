// Tiles on the face of the map. The flat view lays them over the wall, and the tilted one over the cubes' fronts.

#include "lib/tiles.glsl"
#include "terrain/rock.glsl"

#ifdef CUBES
const int FACE_TILES = ROCK_TILE;  // The rest are drawn as props and as glass.
#else
const int FACE_TILES = ANY_TILE;
#endif

// With a bevel, if their block asks for one.
Tiles face_tiles_at(Place exact, float seconds) {
    Tiles found = tiles_at(exact, seconds, FACE_TILES);
#if defined(BEVELLED_TILES) && !defined(CUBES)
    Place p = snapped(exact);
    Around around = around_at(p);
    if (is_tiled(int(dot(around.own, around.ids)))) {
        Surface bevelled = rimmed(Face(found.surface, 1.0), p, around, vec3(0.0));
        found.surface = Surface(vec4(bevelled.colour.rgb, found.surface.colour.a), bevelled.relief);
    }
#endif
    return found;
}

// The tiles that a canvas can hold, over a premultiplied surface.
Surface with_still_tiles(Surface behind, Place exact) {
#ifdef TILES
    Tiles found = face_tiles_at(exact, 0.0);
    if (!found.moves) return over(found.surface, behind);
#endif
    return behind;
}

// The share of a pixel that the tiles of opaque blocks cover.
float tile_cover_at(Place exact, float seconds) {
#ifdef TILES
    return tiles_at(exact, seconds, ROCK_TILE).surface.colour.a;
#else
    return 0.0;
#endif
}

// A rock's face, whose alpha is its height, with those tiles on it.
Face tiled_face(Face face, Place exact) {
#ifdef TILES
    Surface tiled = with_still_tiles(Surface(vec4(face.surface.colour.rgb, 1.0), face.surface.relief), exact);
    face.surface = Surface(vec4(tiled.colour.rgb, face.surface.colour.a), tiled.relief);
#endif
    return face;
}
