#version 330 core
// A piece of decor that is drawn in every frame, and so is lit here.

#include "decor/piece.glsl"
#include "lib/fog.glsl"
#include "lib/footprint.glsl"
#include "lib/projection.glsl"
#include "light/map.glsl"
#include "liquid/body.glsl"

in vec3 position;
in vec2 in_piece, on_map;
flat in float opacity;

out vec4 colour;

const float FAINTEST = 0.4;  // Among cubes, a fainter pixel is left out, as it would hide what is behind it.

void main() {
    float pixel = footprint(in_piece);
    Surface surface = piece_at(in_piece, pixel, 0.0);
#ifdef FOG
    if (surface.colour.a * opacity < FAINTEST) discard;
#endif
    colour = surface.colour;
#ifdef LIGHT
    Place p = place_at(origin, on_map, pixel);
    colour.rgb = lit(surface, light_at(p.cell, p.f), colour.a);
#endif
#ifdef SUBMERGED
    colour = submerged(colour, p);
#endif
    colour = fogged(colour, position) * opacity;
}
