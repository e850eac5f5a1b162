// How a texture is laid over the world. It has `repeats` in one block, and `square` is 1 if it must stay
// straight. `drift` is broad noise: xy pushes the texture about and z mottles it, which hides its repeats.

#include "portable/lattice.glsl"

const float DRIFT_BLOCKS = 0.8;                // how far noise pushes a texture about, to hide its repeats
const vec3 MOTTLE = vec3(0.10, 0.085, 0.06);  // and how much it varies its colour
const float FLAT_MIPMAP_BIAS = 0.72;          // A flat view moves by whole pixels, so it can be sharp and not shimmer.

// How far noise may push this texture about, from 0 to 1. A texture of a block or less keeps to the grid.
float may_drift(vec2 repeats, float square) {
    return repeats.x < 1.0 ? 1.0 - square : 0.0;
}

vec2 tiled_uv(vec2 repeats, float square, ivec2 cell, vec2 f, vec3 drift) {
    // This is fract(cell * repeats) in fixed point. Unsigned products wrap round, which drops whole repeats.
    uvec2 phase = uvec2(cell) * (uvec2(ivec2(fract(repeats) * float(1 << 30))) << 2u);
    vec2 pushed = f + DRIFT_BLOCKS * may_drift(repeats, square) * drift.xy;
    return vec2(ivec2(phase >> 8u)) / float(1 << 24) + pushed * repeats;
}

// `at` is a uv, and the share of the texture that a pixel covers. At a whole multiple of the picture's `size`, this
// moves it to the middle of a texel of the slice, so that no filter mixes the artist's pixels. A size of 0 never does.
vec3 on_own_pixel(vec3 at, vec2 size, float slice_side) {
    float times = 1.0 / max(at.z * size.x, 0.00001);
    bool is_whole = size.x > 0.0 && abs(times - floor(times + 0.5)) < 0.00001 * times;
    vec2 middle = (floor(at.xy * size) + 0.5) / max(size, vec2(1.0));
    return is_whole ? vec3((floor(middle * slice_side) + 0.5) / slice_side, 0.25 / slice_side) : at;
}

vec3 tiled_mottle(vec2 repeats, float square, vec3 drift) {
    return 1.0 + may_drift(repeats, square) * drift.z * MOTTLE;
}

float variant_in(ivec2 cell, float variants) {
    return floor(hash(cell).x * variants / 256.0);
}

float frame_at(float seconds, float frames, float fps) {
    return floor(fract(seconds * fps / frames + 0.00001) * frames);
}

// How much noise bends the walls. At a sharpness of 0 it is off, and they are a plain weighted sum.
float distortion_for(float wall_sharpness) {
    return min(4.0 * wall_sharpness, 1.0);
}
