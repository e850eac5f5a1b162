#version 330 core
// The frame that a cell shows now. With ANIMATED_ROCK it is rock, and is drawn over the canvas.
// With MOVING_TILES it is the cell's animated tiles, which the canvas leaves out.

#include "lib/fog.glsl"
#include "lib/footprint.glsl"
#include "lib/noise.glsl"
#include "lib/projection.glsl"
#include "light/map.glsl"
#include "liquid/body.glsl"
#include "terrain/prop.glsl"
#include "terrain/tiled.glsl"

in vec3 position;
in vec2 on_map;
flat in ivec3 prop;

out vec4 colour;

void main() {
    Place p = place_at(origin, on_map, footprint(on_map));
    Place exact = exact_place_at(origin, on_map, p.pixel);
#ifdef ANIMATED_ROCK
    Around around = around_at(p);
    vec3 ripple = noise(p, 0);
    Surface surface = rimmed(tiled_face(face_at(exact, around, drift_at(p), ripple), exact), p, around, ripple);
    // The canvas has the smoothed edge already.
    surface.colour = vec4(surface.colour.rgb, 1.0) * step(1.0, surface.colour.a);
#elif defined(MOVING_TILES)
    Tiles found = face_tiles_at(exact, time);
    Surface surface = found.surface;
    surface.colour *= float(found.moves);
#ifdef CUBES
    Around around = around_at(p);
    surface.colour *= dot(around.own, around.opaque);
#endif
#else
    Surface surface = prop_at(animated(prop.z, time), exact, prop.xy);
    if (is_tiled(prop.z)) surface = tiles_at(exact, time, OPEN_TILE).surface;
#endif
#ifdef DEPTH_ONLY
    if (surface.colour.a < 0.5) discard;
    colour = vec4(0.0);  // Blending this changes nothing.
#else
    colour = surface.colour;
#ifdef LIGHT
    colour.rgb = lit(surface, light_at(p.cell, p.f), colour.a);
#endif
#if defined(SUBMERGED) && !defined(ANIMATED_ROCK)
    if (tile_cover_at(exact, time) == 0.0) colour = submerged(colour, p);
#endif
    colour = fogged(colour, position);
#endif
}
