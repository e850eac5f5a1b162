// Textures are read a texel at a time and filtered here, so no filter or repeat setting changes the picture.

#include "portable/tiling.glsl"

const ivec2 ORIGIN = ivec2($origin);  // the world's cell at the export's top left
const ivec2 SIZE = ivec2($size);  // in blocks
const float ART_PIXELS = $art_pixels;  // in a block, or 0 unless the theme is pixel art
const int SLICE_SIDE = $side;  // texels
const int ATLAS_COLUMNS = $columns;

// An atlas has a slice for each frame of each texture, in rows. To the right of a slice lie its mipmaps.
uniform sampler2D atlas_colours;
uniform sampler2D atlas_alphas;  // the height of what is opaque, and the opacity of the rest

// This is not texelFetch, with which Godot 3 would convert the values from sRGB.
vec4 texel_of(sampler2D image, ivec2 at) {
    return textureLod(image, (vec2(at) + 0.5) / vec2(textureSize(image, 0)), 0.0);
}

vec4 atlas_texel(ivec2 corner, int side, ivec2 texel) {
    ivec2 at = corner + (texel & ivec2(side - 1));
    return vec4(texel_of(atlas_colours, at).rgb, texel_of(atlas_alphas, at).r);
}

// `span` is the share of the slice that a pixel covers.
vec4 atlas_sample(int slice, vec2 uv, float span) {
    float mipmap = log2(span * float(SLICE_SIDE)) - FLAT_MIPMAP_BIAS;
    int side = max(SLICE_SIDE >> int(clamp(mipmap + 0.5, 0.0, 16.0)), 1);
    ivec2 corner = ivec2(2 * (slice % ATLAS_COLUMNS), slice / ATLAS_COLUMNS) * SLICE_SIDE;
    corner.x += 2 * (SLICE_SIDE - side);
    vec2 at = uv * float(side) - 0.5;
    ivec2 first = ivec2(floor(at));
    vec2 t = ART_PIXELS > 0.0 && mipmap <= 0.0 ? step(0.5, fract(at)) : fract(at);
    vec4 above = mix(atlas_texel(corner, side, first), atlas_texel(corner, side, first + ivec2(1, 0)), t.x);
    vec4 below = mix(atlas_texel(corner, side, first + ivec2(0, 1)), atlas_texel(corner, side, first + ivec2(1)), t.x);
    return mix(above, below, t.y);
}

// Where in its cell a position lies.
vec2 place_in_cell(vec2 position, float pixel) {
    return ART_PIXELS > 0.0 ? on_art_pixel(fract(position), pixel, ART_PIXELS) : fract(position);
}

vec3 drift_in(ivec2 cell, vec2 f) {
    return ART_PIXELS > 0.0 ? vec3(0.0) : lattice_noise(cell, f, DRIFT_LEVEL);
}

// A texture as it is laid over the world. `size` is as in `on_own_pixel`.
vec4 atlas_texture(int slice, vec2 repeats, float square, vec2 size, ivec2 cell, vec2 f, float pixel, vec3 drift) {
    vec2 uv = tiled_uv(repeats, square, cell, size.x > 0.0 ? f : place_in_cell(f, pixel), drift);
    vec3 at = on_own_pixel(vec3(uv, pixel * repeats.x), size, float(SLICE_SIDE));
    vec4 colour = atlas_sample(slice, at.xy, at.z);
    return vec4(colour.rgb * tiled_mottle(repeats, square, drift), colour.a);
}
