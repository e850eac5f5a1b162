// The world's light, which is the same in every view.

#include "lib/place.glsl"

uniform sampler2D light;  // a texel a cell
uniform ivec2 light_mask;

// 1 shows a texture as it is.
vec3 light_at(ivec2 cell, vec2 f) {
#ifdef LIGHT
    return textureLod(light, ring_uv(cell, f, light_mask), 0.0).rgb * (255.0 / WHITE);
#else
    return vec3(1.0);
#endif
}

// Light beyond 1 lifts dark colours most, so that no highlight is blown.
vec3 exposed(vec3 colour, vec3 share) {
    vec3 excess = colour * max(share - 1.0, 0.0);
    // By channel alone, stone would turn olive in torchlight; by the greatest alone, earth would turn red.
    return colour * share / (1.0 + 0.5 * (excess + max(max(excess.r, excess.g), excess.b)));
}
