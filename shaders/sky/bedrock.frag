#version 330 core
// Rock round the map, which fades into the dark. From the surface down it widens, like the foot of a cliff.

#include "lib/fog.glsl"
#include "lib/material.glsl"
#include "lib/projection.glsl"
#include "light/map.glsl"

uniform int block;
uniform float pixel;  // blocks
uniform vec4 sides;   // from the origin: the map's left, its surface on this side, its right and its bottom

in vec3 position;

out vec4 colour;

const float CLIFF_SLOPE = 0.4;  // blocks that it widens by for each row
const float SHADE = 0.85;       // It stands back from the map, as a wall does.

void main() {
    Place p = place_at(origin, position.xy, pixel);
    vec3 drift = drift_at(p), ripple = noise(p, 1);
    Surface rock = surface_at(material(block), p, drift);
    float beside = max(max(sides.x - position.x, position.x - sides.z), 0.0);
    float under = max(position.y - sides.w, 0.0);

    // The rock's own bumps shape both the cliff's outline and the fade.
    float rough = 0.7 * (rock.colour.a - 0.5) + 0.35 * ripple.x;
    float cliff = CLIFF_SLOPE * (position.y - sides.y) - 0.5;
    float inside = beside == 0.0 ? 1.0 : clamp(0.5 + (cliff + rough - beside) / pixel, 0.0, 1.0);
    float nearness = clamp(1.0 - (length(vec2(beside, under)) - rough + 1.0) / BEDROCK_REACH, 0.0, 1.0);

    colour = vec4(rock.colour.rgb, 1.0);
#ifdef LIGHT
    colour.rgb = lit(rock, light_at(p.cell, p.f), 0.0);
#endif
    colour = fogged(vec4(colour.rgb * SHADE, 1.0), position) * inside * smoothstep(0.0, 0.75, nearness);
}
