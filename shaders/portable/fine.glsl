// Weights that are painted more finely than a block. It reads them through these, which must come before it:
//   fine_plane  three walls' weights, filtered, and in alpha whether the cell has fine ones; all 0 in other cells.
//               After those planes comes one more, whose red is the steepness of the weights
//   fine_scale  the texels along a block's side

const float FINE_BEND = 0.03;  // Blocks by which noise bends them. It is less than half the smallest texel.

// The race between walls would break a thin line into dashes. So where fine weights change steeply, the mix is
// no crisper than this, and leaves only this share of its say to the textures' heights and to noise.
const float STEEP_CRISPNESS = 0.12;
const float STEEP_CHANCE = 0.03;

// `plain` is from `blend_plane`, so its weights add to its alpha. So do those of the result.
vec4 with_fine_weights(vec4 plain, ivec2 cell, vec2 f, int plane) {
    vec4 fine = fine_plane(cell, f, plane);
    return vec4(fine.rgb * plain.a + (1.0 - fine.a) * plain.rgb, plain.a);
}

// From 0 to 1. The factor keeps it full across the edge of a fine cell, where the filter mixes in zeros.
float steepness_at(ivec2 cell, vec2 f) {
    return min(4.0 * fine_plane(cell, f, PLANES).r, 1.0);
}

vec2 centre_of_texel(vec2 f) {
    return (floor(f * fine_scale) + 0.5) / fine_scale;
}
