// The wall mix. It reads `sharpness`, and the rest through these, which must come before it:
//   blend_plane       three walls' weights, filtered, and in alpha whether there is a wall
//   fine_plane, fine_scale  as fine.glsl describes them
//   wall_texture      a wall's colour, with its height in alpha, and its relief
//   wall_noise_share  how much noise goes with that height
//   wall_traits       its sharpness, how much that counts where it meets another, and 1 if it is square
//   HAS_WALL_TRAITS   whether any wall is square or has a sharpness of its own
//   place_in_cell     a place, moved to the middle of a pixel if the theme is pixel art

#include "portable/fine.glsl"
#include "portable/tiling.glsl"
#include "portable/wall_claim.glsl"

const float WALL_RETREAT = 0.2;  // Where a wall ends it draws back, to stay behind the blocks' rim.
const float TRACE = 2.5 / 255.0;  // A smaller weight than this may be only the filter's rounding.

// `drift` and `ripple` are broad and fine noise, and `push` is the drift that moves the textures.
// The result's alpha is the coverage: 1 at the centre of a cell with a wall, and 0 in one without.
vec4 mix_walls(ivec2 cell, vec2 f, float pixel, vec3 drift, vec3 ripple, vec3 push, out vec4 relief) {
    float distortion = distortion_for(sharpness);
    vec2 place = place_in_cell(f, pixel);
    vec2 finely_bent = place + FINE_BEND * distortion * ripple.xy;
    vec2 bent = place - 0.5 + 0.07 * distortion * ripple.xy;
    vec2 t = fract(bent);
    bent = floor(bent) + 0.5 + mix(t, ease(t), distortion);

    float weights[3 * PLANES];  // of the walls from 1 on
    float coverage = 0.0, rest = 0.0;
    for (int plane = 0; plane < PLANES; plane++) {
        vec4 three = with_fine_weights(blend_plane(cell, bent, plane), cell, finely_bent, plane);
        weights[3 * plane] = three.r;
        weights[3 * plane + 1] = three.g;
        weights[3 * plane + 2] = three.b;
        coverage = three.a;
        rest -= dot(three.rgb, vec3(1.0));
    }
    rest += coverage;  // wall 0 has what the others leave
    rest = rest < TRACE && rest < coverage ? 0.0 : rest;

    float crispness = sharpness;
    if (HAS_WALL_TRAITS) {
        float in_cell[3 * PLANES];  // the weights of this cell alone, or of this texel if it has fine ones
        float has_wall = 0.0, cell_rest = 0.0, is_square = 0.0;
        for (int plane = 0; plane < PLANES; plane++) {
            vec4 three = with_fine_weights(blend_plane(cell, vec2(0.5), plane), cell, centre_of_texel(place), plane);
            in_cell[3 * plane] = three.r;
            in_cell[3 * plane + 1] = three.g;
            in_cell[3 * plane + 2] = three.b;
            has_wall = three.a;
            cell_rest -= dot(three.rgb, vec3(1.0));
        }
        cell_rest += has_wall;
        is_square = step(TRACE, cell_rest) * wall_traits(0).z;
        for (int i = 0; i < 3 * PLANES; i++) {
            is_square = max(is_square, step(TRACE, in_cell[i]) * wall_traits(i + 1).z);
        }

        // A square wall shows in no other cell, and no other cell's wall shows in a cell that has one.
        // The sharpness is the average of the walls that are left.
        vec3 traits = wall_traits(0);
        rest *= max(step(TRACE, cell_rest), 1.0 - max(traits.z, is_square));
        vec2 sharpnesses = vec2(traits.x, 1.0) * traits.y * rest;
        float kept = rest;
        for (int i = 0; i < 3 * PLANES; i++) {
            traits = wall_traits(i + 1);
            weights[i] *= max(step(TRACE, in_cell[i]), 1.0 - max(traits.z, is_square));
            sharpnesses += vec2(traits.x, 1.0) * traits.y * weights[i];
            kept += weights[i];
        }
        crispness = sharpnesses.x / max(sharpnesses.y, 0.00001);
        coverage = max(has_wall > 0.5 ? coverage : kept, is_square);
    }
    // From far away the textures' heights average out, so there the mix becomes the plain one.
    crispness *= detail_for(pixel);
    float steepness = steepness_at(cell, finely_bent);
    crispness = mix(crispness, min(crispness, STEEP_CRISPNESS), steepness);
    float chance = mix(1.0, STEEP_CHANCE, steepness);

    // Take the heaviest wall until none is left: most pixels have only one.
    vec4 sum = vec4(0.0), relief_sum = vec4(0.0);
    float left;
    do {
        float weight = rest;
        int wall = 0;
        for (int i = 0; i < 3 * PLANES; i++) {
            bool heavier = weights[i] > weight;
            weight = heavier ? weights[i] : weight;
            wall = heavier ? i + 1 : wall;
        }
        rest = wall == 0 ? 0.0 : rest;
        left = rest;
        for (int i = 0; i < 3 * PLANES; i++) {
            weights[i] = wall == i + 1 ? 0.0 : weights[i];
            left += weights[i];
        }
        vec4 own_relief;
        vec4 own = wall_texture(wall, cell, f, pixel, push, own_relief);
        float claim = wall_claim(wall, weight, own.a, wall_noise_share(wall), ripple, drift, crispness, chance);
        sum += vec4(own.rgb, 1.0) * claim;
        relief_sum += own_relief * claim;
    } while (left > 0.0);
    relief = relief_sum / sum.a;
    return vec4(sum.rgb / sum.a, coverage);
}

// How much of a pixel the wall covers in a flat view.
float wall_opacity(float coverage, float pixel) {
    float edge = 0.5 + WALL_RETREAT * distortion_for(sharpness) * detail_for(pixel);
    return clamp(0.5 + (coverage - edge) / pixel, 0.0, 1.0);
}
