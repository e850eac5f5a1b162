// The world's light, which is the same in every view.

#include "place.glsl"

uniform sampler2D light;  // a texel a cell

vec3 lit(vec3 colour, ivec2 cell, vec2 f) {
#ifdef LIGHT
    vec3 share = textureLod(light, ring_uv(cell, f), 0.0).rgb * (255.0 / WHITE);
    // Light beyond white lifts dark colours most, so that no highlight is blown.
    return colour * share / (1.0 + colour * max(share - 1.0, 0.0));
#else
    return colour;
#endif
}
