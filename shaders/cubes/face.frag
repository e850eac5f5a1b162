#version 330 core
// A cube's face. If MIXED is defined, it is a wall with another kind of wall beside it.

#include "light/map.glsl"
#include "lib/noise.glsl"
#include "lib/footprint.glsl"
#include "terrain/wall.glsl"

#include "lib/projection.glsl"

in vec2 surface, inside, uv;
in vec3 drift, shade, light_share;
in vec4 veil;
flat in float layer, repeats, joints;
flat in vec4 edges;

out vec4 colour;

void main() {
    float pixel = footprint(inside);
    Place p = place_at(origin, surface, pixel);
#if defined(BLENDMAP)
    colour = vec4(blendmap_at(p).colour, 1.0);
#else
#if defined(MIXED)
    vec3 face = wall_at(p, drift, noise(p, 0)).colour;
#elif defined(FIRST_PERSON)
    vec3 face = sampled(vec3(uv, layer), pixel * repeats).rgb;
#else
    vec3 face = texture(materials, vec3(uv, layer)).rgb;  // cheaper, and as good unless very slanted
#endif
#ifdef FIRST_PERSON
    face *= grit(inside, pixel);
#endif
#ifndef WALL
    // Worn edges catch the light.
    vec2 cube = vec2(fract(inside.x), inside.y);
    vec4 gaps = vec4(cube, 1.0 - cube).xzyw / min(0.025 + 2.0 * pixel, 0.07 + pixel);
    float worn = dot(max(1.0 - gaps, 0.0), edges * vec4(0.42, 0.3, 0.55, 0.42) - joints);
    face *= 1.0 + worn * clamp(1.3 - 6.0 * pixel, 0.0, 1.0);
#endif
    face *= shade;
#ifdef LIGHT
    face = exposed(face, light_share);
#endif
    colour = vec4(face * (1.0 - veil.a) + veil.rgb, 1.0);
#endif
}
