#version 330 core

#include "lib/fog.glsl"
#include "lib/projection.glsl"
#include "liquid/moving.glsl"

uniform float pixel;  // blocks

in vec3 position;
in vec3 dull, shining;
in float strength;

out vec4 colour;

void main() {
    colour = fogged(sheet(dull, shining, strength, streaks_at(place_at(origin, position.xy, pixel))), position);
}
