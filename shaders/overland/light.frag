#version 330 core
// Lights the flat view's card, as card.frag painted it, by the hour. The result is premultiplied.

#include "overland/daylight.glsl"
#include "overland/land.glsl"
#include "terrain/page.glsl"

uniform sampler2D picture, picture_relief;

out vec4 colour;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 painted = texelFetch(picture, texel, 0), relief = texelFetch(picture_relief, texel, 0);
    float opacity = min(min(painted.a / CARD_BACK, (1.0 - painted.a) / (1.0 - CARD_FRONT)), 1.0);
    vec3 lit = painted.rgb * daylight_on(2.0 * relief.xy - 1.0, relief.zw);
    colour = vec4(mix(lit, haze_colour, haze_at(card_nearness(painted.a))), 1.0) * opacity;
}
