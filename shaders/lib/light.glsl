// The world's light, which is the same in every view.

#include "place.glsl"

uniform sampler2D light;  // a texel a cell

// 1 shows a texture as it is.
vec3 light_at(ivec2 cell, vec2 f) {
#ifdef LIGHT
    return textureLod(light, ring_uv(cell, f), 0.0).rgb * (255.0 / WHITE);
#else
    return vec3(1.0);
#endif
}

// Light beyond 1 lifts dark colours most, so that no highlight is blown and no hue is lost.
vec3 exposed(vec3 colour, vec3 share) {
    vec3 excess = colour * (share - 1.0);
    return colour * share / (1.0 + max(max(excess.r, excess.g), max(excess.b, 0.0)));
}
