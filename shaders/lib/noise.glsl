// Noise from world position alone.

#include "lib/place.glsl"

const uint ACROSS = 0x9E3779B1u, DOWN = 0x85EBCA77u;  // what one step adds to a point's bits

// Three numbers from 0 to 255.
vec3 scatter(uint bits) {
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    return vec3(ivec3(uvec3(bits >> 24u, bits >> 16u, bits >> 8u) & 255u));
}

vec3 hash(ivec2 point) {
    return scatter(uint(point.x) * ACROSS + uint(point.y) * DOWN);
}

// Three smooth fields from -1 to 1, on a lattice of 2^level blocks.
vec3 noise(Place p, int level) {
    uvec2 at = uvec2(p.cell >> level);
    vec2 t = ease((vec2(p.cell & ((1 << level) - 1)) + p.f) / float(1 << level));
    uint bits = at.x * ACROSS + at.y * DOWN + uint(level);
    vec3 above = mix(scatter(bits), scatter(bits + ACROSS), t.x);
    vec3 below = mix(scatter(bits + DOWN), scatter(bits + ACROSS + DOWN), t.x);
    return mix(above, below, t.y) / 127.5 - 1.0;
}

// xy pushes textures about, in blocks, and z mottles them, so that no repeat lines up with another.
vec3 drift_at(Place p) {
#ifdef ART_PIXELS
    return vec3(0.0);
#else
    return noise(p, 3);
#endif
}

// Half a step of an 8-bit colour either way, against banding.
float dither(ivec2 pixel) {
    return (hash(pixel).x / 255.0 - 0.5) / 255.0;
}

// Relief far finer than the textures, for surfaces that are seen from very close.
// `inside` runs from 0 to 1 across a face.
float grit(vec2 inside, float pixel) {
#ifdef ART_PIXELS
    return 1.0;
#else
    return 1.0 + 0.1 * noise(place_at(ivec2(0), inside * 192.0, 0.0), 0).x * clamp(1.2 - 170.0 * pixel, 0.0, 1.0);
#endif
}
