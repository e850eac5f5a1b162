// minegl's tiled blocks. Call the last function, `tile_colour`.

$atlas

// These have a texel for each quarter of a cell. R and G: the low and high byte of a tile's number, which is 0
// for no tile. G has 128 added if the tile lies on a corner of the grid. B: the tile's block.
uniform sampler2D lower_tiles;
uniform sampler2D upper_tiles;

// The size in pixels of a block's tiles.
vec2 tile_size(int block) {
$sizes
}

// The steps of a tile's animation, and steps a second. Each step has the next number.
vec2 tile_animation(int number) {
$animation
}

vec4 one_tile(vec3 texel, vec2 position, float pixel, float seconds) {
    ivec3 stored = ivec3(texel * 255.0 + 0.5);
    int number = stored.x + 256 * (stored.y % 128);
    if (number == 0) {
        return vec4(0.0);
    }
    vec2 animation = tile_animation(number);
    number += int(frame_at(seconds, animation.x, animation.y));
    // Stay in from the picture's edge, so that the filter does not bring in the far side.
    float margin = min(0.5 * max(pixel, 1.0 / float(SLICE_SIDE)), 0.5);
    vec2 uv = clamp(fract(position + 0.5 * float(stored.y / 128)), margin, 1.0 - margin);
    vec3 at = on_own_pixel(vec3(uv, pixel), tile_size(stored.z), float(SLICE_SIDE));
    return atlas_sample(number - 1, at.xy, at.z);
}

// The colour is premultiplied.
vec4 tile_colour(vec2 position, float pixel, float seconds) {
    ivec2 quarter = clamp(ivec2(floor(2.0 * position)), ivec2(0), 2 * SIZE - ivec2(1));
    vec4 lower = one_tile(texel_of(lower_tiles, quarter).rgb, position, pixel, seconds);
    vec4 upper = one_tile(texel_of(upper_tiles, quarter).rgb, position, pixel, seconds);
    return upper + lower * (1.0 - upper.a);
}
