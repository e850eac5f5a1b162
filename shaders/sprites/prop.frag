#version 330 core
// The frame that a cell shows now. With ANIMATED_ROCK it is rock, and is drawn over the canvas.

#include "lib/fog.glsl"
#include "lib/footprint.glsl"
#include "lib/noise.glsl"
#include "lib/projection.glsl"
#include "light/map.glsl"
#include "liquid/body.glsl"
#include "terrain/prop.glsl"
#include "terrain/rock.glsl"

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
    Surface surface = rimmed(face_at(exact, around, drift_at(p), ripple), p, around, ripple);
    // The canvas has the smoothed edge already.
    surface.colour = vec4(surface.colour.rgb, 1.0) * step(1.0, surface.colour.a);
#else
    Surface surface = prop_at(animated(prop.z, time), exact, prop.xy);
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
    colour = submerged(colour, p);
#endif
    colour = fogged(colour, position);
#endif
}
