#version 330 core
// Lights the flat view's card, as card.frag painted it, on its way to the target.

#include "overland/daylight.glsl"
#include "overland/land.glsl"

uniform sampler2D picture, picture_relief;
uniform vec3 to_picture;  // a shift and a scale, from the target's pixels to the card's
uniform ivec2 view_cell;  // a cell near the view
uniform vec3 to_cells;    // a shift and a scale, from the target's pixels to blocks from that cell

out vec4 colour;

void main() {
    ivec2 size = textureSize(picture, 0), texel = ivec2(gl_FragCoord.xy * to_picture.z + to_picture.xy);
    texel -= size * ivec2(greaterThanEqual(texel, size));
    vec4 painted = texelFetch(picture, texel, 0), relief = texelFetch(picture_relief, texel, 0);
    float nearness = clamp((painted.a - CARD_BACK) / (CARD_FRONT - CARD_BACK), 0.0, 1.0);
    float opacity = min(min(painted.a / CARD_BACK, (1.0 - painted.a) / (1.0 - CARD_FRONT)), 1.0);
    vec3 light = daylight_on(2.0 * relief.xy - 1.0, relief.zw);
    light += lamplight_at(view_cell, gl_FragCoord.xy * vec2(to_cells.z, -to_cells.z) + to_cells.xy, nearness);
    colour = vec4(hazy(painted.rgb * light, nearness), 1.0) * opacity;
}
