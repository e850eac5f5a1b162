#include "place.glsl"

uniform sampler2D light;  // a texel a cell

vec3 light_at(ivec2 cell, vec2 f) {
#ifdef LIGHT
    return textureLod(light, ring_uv(cell, f), 0.0).rgb;
#else
    return vec3(1.0);
#endif
}
