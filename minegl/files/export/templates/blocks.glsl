// minegl's blocks as square tiles. Call the last function, `block_colour`.

$atlas

const int MAX_PROP_SIDE = $max_prop_side;

uniform sampler2D block_cells;  // R: the block that shows; G: which cell of a large prop's image

// The blocks that a block's texture spans across and down, its first slice, and its variants.
vec4 block_figures(int block) {
$figures
}

// Its frames, and frames a second.
vec2 block_animation(int block) {
$animation
}

// 1 or 0 for each: it is opaque, it keeps exactly to its cell, it is a large prop.
vec3 block_traits(int block) {
$traits
}

// Its size in pixels if it is shown exactly, or else zeros.
vec2 block_size(int block) {
$sizes
}

// The colour is premultiplied.
vec4 block_colour(vec2 position, float pixel, float seconds) {
    ivec2 at = clamp(ivec2(floor(position)), ivec2(0), SIZE - ivec2(1));
    ivec2 stored = ivec2(texel_of(block_cells, at).rg * 255.0 + 0.5);
    if (stored.x == 0) {
        return vec4(0.0);
    }
    vec4 figures = block_figures(stored.x);
    vec2 animation = block_animation(stored.x);
    vec3 traits = block_traits(stored.x);
    ivec2 cell = ORIGIN + at;
    ivec2 part = ivec2(stored.y % MAX_PROP_SIDE, stored.y / MAX_PROP_SIDE);
    float variant = variant_in(cell - part, figures.w);
    int slice = int(figures.z + variant * animation.x + frame_at(seconds, animation.x, animation.y));
    vec2 repeats = 1.0 / figures.xy;
    vec2 size = block_size(stored.x);
    vec2 f = place_in_cell(position, pixel);
    if (traits.x > 0.0) {
        vec4 rock = atlas_texture(slice, repeats, traits.y, size, cell, fract(position), pixel, drift_in(cell, f));
        return vec4(rock.rgb, 1.0);
    }
    // Stay half a pixel in from the image's edge, so that the filter does not bring in the far side.
    float margin = min(0.5 * pixel, 0.5);
    if (traits.z > 0.0) {
        vec2 uv = clamp((vec2(part) + f) * repeats, margin * repeats, 1.0 - margin * repeats);
        return atlas_sample(slice, uv, pixel * min(repeats.x, repeats.y));
    }
    return atlas_texture(slice, repeats, 1.0, size, cell, clamp(fract(position), margin, 1.0 - margin), pixel, vec3(0.0));
}
