#version 330 core
// The light of a flat view by itself, as a sprite gets it.

#include "lib/unproject.glsl"
#include "light/map.glsl"

out vec4 colour;

void main() {
#ifdef LIGHT
    colour = vec4(multiplier_of(light_at(origin, position_at(0.5).xy).colour), 1.0);
#else
    colour = vec4(1.0);
#endif
}
