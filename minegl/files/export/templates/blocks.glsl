// minegl's blocks as square tiles. Call the last function, `block_colour`.

$atlas

const int MAX_PROP_SIDE = $max_prop_side;

uniform sampler2D block_cells;  // R: the block that shows; G: which cell of a large prop's image; B: its shape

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

// A point f of a cell is in the solid part of its shape where dot(cut.xy, f) + cut.z is 0 or more.
vec3 shape_cut(int shape) {
$cuts
}

// How much of a pixel is in the solid part. In pixel art a slope has steps.
float shape_cover(int shape, vec2 f, float pixel) {
    vec3 cut = shape_cut(shape);
    float inside = dot(cut.xy, f) + cut.z;
    return ART_PIXELS > 0.0 ? step(-0.0001, inside) : clamp(0.5 + inside / pixel, 0.0, 1.0);
}

// `stored` is the block in the cell `at`, and which cell of a large prop's image that is.
vec4 full_block_colour(ivec2 at, ivec2 stored, vec2 position, float pixel, float seconds) {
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

// The colour is premultiplied.
vec4 block_colour(vec2 position, float pixel, float seconds) {
    ivec2 at = clamp(ivec2(floor(position)), ivec2(0), SIZE - ivec2(1));
    ivec3 stored = ivec3(texel_of(block_cells, at).rgb * 255.0 + 0.5);
    if (stored.x == 0) {
        return vec4(0.0);
    }
    float cover = stored.z == 0 ? 1.0 : shape_cover(stored.z, place_in_cell(position, pixel), pixel);
    return full_block_colour(at, stored.xy, position, pixel, seconds) * cover;
}
