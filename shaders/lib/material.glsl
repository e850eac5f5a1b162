// The theme's textures. Materials are numbered: blocks by their id, walls from FIRST_WALL, and the
// pictures of liquids from FIRST_LIQUID.

#include "lib/noise.glsl"
#include "lib/place.glsl"
#include "lib/surface.glsl"
#include "portable/tiling.glsl"

uniform sampler2DArray materials;  // a Surface's colour, in a slice for each frame
uniform sampler2DArray reliefs;    // and its relief
uniform float sharpness;           // of the walls' transitions
// By material. Row 0: a Material. Row 1: frames, frames a second, variants, and 1 for a large prop.
// Row 2: a block's glow and bevel, or a wall's traits and noise.
// Row 3: the size in pixels of a picture that is shown exactly, or else zeros; and 1 for a tiled block.
// The rows after these are the tiles', which lib/tiles.glsl describes.
uniform sampler2D catalogue;

#ifdef FIRST_PERSON
const float MIPMAP_BIAS = 0.2;
#else
const float MIPMAP_BIAS = FLAT_MIPMAP_BIAS;
#endif

const float RELIEF_MIPMAP = 0.27;  // Relief is sampled a little coarser, which is quicker and glints less harshly.

struct Material {
    vec2 repeats;  // of its texture, in one block
    float slice;
    float square;  // 1 if a block keeps exactly to its cell; for a wall, 1 less its warp
    int number;
};

vec4 catalogue_row(int number) {
    return texelFetch(catalogue, ivec2(number, 0), 0);
}

Material material(int number, vec4 row) {
    return Material(row.xy, row.z, row.w, number);
}

Material material(int number) {
    return material(number, catalogue_row(number));
}

// With the slice of the frame that shows at this time.
Material animated(int number, float time) {
    Material m = material(number);
    vec2 row = texelFetch(catalogue, ivec2(number, 1), 0).xy;
    m.slice += frame_at(time, row.x, row.y);
    return m;
}

// How many slices past a material's first variant lies the one that this cell shows.
float variant_offset(int number, ivec2 cell) {
#ifdef VARIANTS
    vec4 row = texelFetch(catalogue, ivec2(number, 1), 0);
    float frames = row.x, variants = row.z;
    return frames * variant_in(cell, variants);
#else
    return 0.0;
#endif
}

vec3 glow_of(int number) {
    return texelFetch(catalogue, ivec2(number, 2), 0).rgb;
}

float bevel_of(int block) {
#ifdef BEVELS
    return texelFetch(catalogue, ivec2(block, 2), 0).a;
#else
    return 1.0;
#endif
}

bool is_tiled(int block) {
#ifdef TILES
    return texelFetch(catalogue, ivec2(block, 3), 0).z > 0.0;
#else
    return false;
#endif
}

vec2 exact_size(int number) {
#ifdef EXACT_ART
    return texelFetch(catalogue, ivec2(number, 3), 0).xy;
#else
    return vec2(0.0);
#endif
}

// `drift` is from drift_at, in noise.glsl.
vec2 texture_uv(Material m, ivec2 cell, vec2 f, vec3 drift) {
    return tiled_uv(m.repeats, m.square, cell, f, drift);
}

vec3 mottle(Material m, vec3 drift) {
    return tiled_mottle(m.repeats, m.square, drift);
}

// `at` is a uv and a slice, and `span` is the share of the texture that a pixel covers.
Surface sample_slice(vec3 at, float span) {
    // A float's bits, read as a whole number, give its logarithm to within 0.04, and more quickly than log2.
    float mipmap = float(floatBitsToInt(span * SLICE_SIDE)) * exp2(-23.0) - 126.957 - MIPMAP_BIAS;
    return Surface(textureLod(materials, at, mipmap), textureLod(reliefs, at, mipmap + RELIEF_MIPMAP));
}

Surface surface_at(Material m, Place p, vec3 drift) {
    float slice = m.slice + variant_offset(m.number, p.cell);
    vec2 size = exact_size(m.number);
    vec2 uv = texture_uv(m, p.cell, size.x > 0.0 ? p.f : place_in_cell(p.f, p.pixel), drift);
    vec3 at = on_own_pixel(vec3(uv, p.pixel * m.repeats.x), size, SLICE_SIDE);
    Surface surface = sample_slice(vec3(at.xy, slice), at.z);
    surface.colour.rgb *= mottle(m, drift);
    return surface;
}

float wall_distortion() {
    return distortion_for(sharpness);
}
