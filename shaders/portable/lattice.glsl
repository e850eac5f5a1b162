// Random numbers and smooth noise, from a cell and a place `f` in it.

#include "portable/detail.glsl"

// What one step adds to a point's bits.
const uint ACROSS = 0x9E3779B1u;
const uint DOWN = 0x85EBCA77u;

const int DRIFT_LEVEL = 3;  // of the broad noise that moves textures about

// Three numbers from 0 to 255.
vec3 scatter(uint bits) {
    bits = (bits ^ (bits >> 15u)) * 0x2C1B3C6Du;
    return vec3(ivec3(uvec3(bits >> 24u, bits >> 16u, bits >> 8u) & uvec3(255u)));
}

vec3 hash(ivec2 point) {
    return scatter(uint(point.x) * ACROSS + uint(point.y) * DOWN);
}

// Three smooth fields from -1 to 1, on a lattice of 2^level blocks.
vec3 lattice_noise(ivec2 cell, vec2 f, int level) {
    uvec2 at = uvec2(cell >> level);
    vec2 t = ease((vec2(cell & ivec2((1 << level) - 1)) + f) / float(1 << level));
    uint bits = at.x * ACROSS + at.y * DOWN + uint(level);
    vec3 above = mix(scatter(bits), scatter(bits + ACROSS), t.x);
    vec3 below = mix(scatter(bits + DOWN), scatter(bits + ACROSS + DOWN), t.x);
    return mix(above, below, t.y) * (1.0 / 127.5) - 1.0;
}
