#version 330 core
// A square round each flame, for its halo.

#include "lib/material.glsl"
#include "lib/noise.glsl"
#include "lib/projection.glsl"
#include "sprites/facing.glsl"

uniform float time, depth;

in ivec3 in_prop;  // cell and block

out vec2 offset;  // from the flame, from -1 to 1
flat out vec3 halo;

#ifdef FIRST_PERSON
const float RADIUS = 0.5;  // A wider halo would be cut off by the wall behind it.
#else
const float RADIUS = 1.9;  // blocks
#endif
const float STRENGTH = 0.3, FLICKER = 0.3;
const float WAVE = 6.2831853 / TIME_SPAN;  // Whole multiples of this rate do not jump when time starts again.

void main() {
    offset = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    vec2 flame = vec2(in_prop.xy - origin) + FLAME_PLACE;
    vec3 position = facing(vec3(flame + RADIUS * offset, depth), flame.x);
    gl_Position = matrix * vec4(position, 1.0);

    // Each flame flickers by three waves, with phases of its own.
    vec3 waves = sin(time * WAVE * vec3(5903.0, 10711.0, 19001.0) + hash(in_prop.xy));
    float flicker = 1.0 + FLICKER * dot(waves, vec3(0.45, 0.35, 0.2));
    vec3 glow = glow_of(in_prop.z);
    halo = glow * glow * STRENGTH * flicker * (1.0 - fog_at(vec3(flame, depth)));
}
