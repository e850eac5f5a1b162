// minegl's walls, for GLSL 330 and GLSL ES 300. Call the last function, `wall_colour`.
// manifest.json names the image for each uniform. Load them as they are: no sRGB, no compression, row 0 first.

$atlas

const float sharpness = $sharpness;
const float HEIGHT_DEVIATIONS = $deviations;
const int PLANES = $planes;  // images of weights, with three walls in each
const bool HAS_WALL_TRAITS = $has_traits;

uniform sampler2D wall_coverage;
$weight_uniforms

// The blocks that a wall's texture spans across and down, its first slice, and its variants.
vec4 wall_figures(int wall) {
$figures
}

// Its size in pixels if it is shown exactly, or else zeros; and its warp.
vec3 wall_look(int wall) {
$looks
}

vec3 wall_traits(int wall) {
$traits
}

float wall_noise_share(int wall) {
$noise
}

vec3 weights_texel(ivec2 at, int plane) {
$weights
}

vec4 blend_texel(ivec2 cell, int plane) {
    ivec2 at = clamp(cell - ORIGIN, ivec2(0), SIZE - ivec2(1));
    return vec4(weights_texel(at, plane), texel_of(wall_coverage, at).r);
}

vec4 blend_plane(ivec2 cell, vec2 f, int plane) {
    ivec2 first = cell + ivec2(floor(f - 0.5));
    vec2 t = fract(f - 0.5);
    vec4 above = mix(blend_texel(first, plane), blend_texel(first + ivec2(1, 0), plane), t.x);
    vec4 below = mix(blend_texel(first + ivec2(0, 1), plane), blend_texel(first + ivec2(1), plane), t.x);
    return mix(above, below, t.y);
}

$fine

vec4 wall_texture(int wall, ivec2 cell, vec2 f, float pixel, vec3 push, out vec4 relief) {
    relief = vec4(0.0);  // These walls are unlit.
    vec4 figures = wall_figures(wall);
    vec3 look = wall_look(wall);
    int slice = int(figures.z + variant_in(cell, figures.w));
    return atlas_texture(slice, 1.0 / figures.xy, 1.0 - look.z, look.xy, cell, f, pixel, push);
}

#include "portable/wall_mix.glsl"

// `position` is in blocks from the export's top left, with y down, and `pixel` is the blocks that a pixel spans.
// The colour is sRGB, not premultiplied, and its alpha is 0 where the sky shows.
vec4 wall_colour(vec2 position, float pixel) {
    ivec2 cell = ORIGIN + ivec2(floor(position));
    vec2 f = place_in_cell(position, pixel);
    vec3 drift = drift_in(cell, f);
    vec4 relief;
    vec3 ripple = lattice_noise(cell, f, 0);
    vec4 mixed = mix_walls(cell, fract(position), pixel, drift, ripple, drift * distortion_for(sharpness), relief);
    return vec4(mixed.rgb, wall_opacity(mixed.a, pixel));
}
