// Noise from world position alone.

#include "lib/place.glsl"
#include "portable/lattice.glsl"

vec3 noise(Place p, int level) {
    return lattice_noise(p.cell, p.f, level);
}

// xy pushes textures about, in blocks, and z mottles them, so that no repeat lines up with another.
vec3 drift_at(Place p) {
#ifdef ART_PIXELS
    return vec3(0.0);
#else
    return noise(p, DRIFT_LEVEL);
#endif
}

// Half a step of an 8-bit colour either way, against banding.
float dither(ivec2 pixel) {
    return (hash(pixel).x / 255.0 - 0.5) / 255.0;
}
