#version 330 core
// Copies the flat view's lit card to the target, and adds the light of any lamps.

#include "overland/daylight.glsl"
#include "overland/land.glsl"

uniform sampler2D picture, unlit_card;
uniform vec3 to_picture;  // a shift and a scale, from the target's pixels to the card's
uniform ivec2 view_cell;  // a cell near the view
uniform vec3 to_cells;    // a shift and a scale, from the target's pixels to blocks from that cell

out vec4 colour;

void main() {
    ivec2 size = textureSize(picture, 0), texel = ivec2(gl_FragCoord.xy * to_picture.z + to_picture.xy);
    texel -= size * ivec2(greaterThanEqual(texel, size));
    colour = texelFetch(picture, texel, 0);
#ifdef LAMPS
    vec4 painted = texelFetch(unlit_card, texel, 0);
    float nearness = card_nearness(painted.a);
    vec3 lamplight = lamplight_at(view_cell, gl_FragCoord.xy * vec2(to_cells.z, -to_cells.z) + to_cells.xy, nearness);
    colour.rgb += painted.rgb * lamplight * (1.0 - haze_at(nearness)) * colour.a;
#endif
}
