// The theme's textures. Materials are numbered: blocks by their id, and walls from FIRST_WALL.

#include "lib/noise.glsl"
#include "lib/place.glsl"
#include "lib/surface.glsl"

uniform sampler2DArray materials;  // a Surface's colour, in a slice for each frame
uniform sampler2DArray reliefs;    // and its relief
uniform float sharpness;           // of the walls' transitions
// By material. Row 0: a Material. Row 1: frames, frames a second, variants, and 1 for a large prop.
// Row 2: glow, and a wall's noise.
uniform sampler2D catalogue;

const float DRIFT_BLOCKS = 0.8;                // how far noise pushes a texture about, to hide its repeats
const vec3 MOTTLE = vec3(0.10, 0.085, 0.06);  // and how much it varies its colour
#ifdef FIRST_PERSON
const float MIPMAP_BIAS = 0.2;
#else
const float MIPMAP_BIAS = 0.72;  // A canvas is fixed to the world, so it can be sharp and not shimmer.
#endif

struct Material {
    vec2 repeats;  // of its texture, in one block
    float slice;
    float square;  // 1 if it keeps exactly to its cell
    int number;
};

Material material(int number) {
    vec4 row = texelFetch(catalogue, ivec2(number, 0), 0);
    return Material(row.xy, row.z, row.w, number);
}

// With the slice of the frame that shows at this time.
Material animated(int number, float time) {
    Material m = material(number);
    vec2 row = texelFetch(catalogue, ivec2(number, 1), 0).xy;
    float frames = row.x, fps = row.y;
    m.slice += floor(fract(time * fps / frames + 1e-5) * frames);
    return m;
}

// How many slices past a material's first variant lies the one that this cell shows.
float variant_offset(int number, ivec2 cell) {
#ifdef VARIANTS
    vec4 row = texelFetch(catalogue, ivec2(number, 1), 0);
    float frames = row.x, variants = row.z;
    return frames * floor(hash(cell).x * variants / 256.0);
#else
    return 0.0;
#endif
}

vec3 glow_of(int number) {
    return texelFetch(catalogue, ivec2(number, 2), 0).rgb;
}

// 1 if noise may push this texture about. A texture of a block or less is a tile, and keeps to the grid.
float may_drift(Material m) {
    return m.repeats.x < 1.0 ? 1.0 - m.square : 0.0;
}

// `drift` is from drift_at, in noise.glsl.
vec2 texture_uv(Material m, ivec2 cell, vec2 f, vec3 drift) {
    // This is fract(cell * repeats) in fixed point. Unsigned products wrap round, which drops whole repeats.
    uvec2 phase = uvec2(cell) * (uvec2(ivec2(fract(m.repeats) * 1073741824.0)) << 2u);
    return vec2(ivec2(phase >> 8u)) / 16777216.0 + (f + DRIFT_BLOCKS * may_drift(m) * drift.xy) * m.repeats;
}

vec3 mottle(Material m, vec3 drift) {
    return 1.0 + may_drift(m) * drift.z * MOTTLE;
}

// `at` is a uv and a slice, and `span` is the share of the texture that a pixel covers.
Surface sample_slice(vec3 at, float span) {
    float mipmap = log2(span * SLICE_SIDE) - MIPMAP_BIAS;
    return Surface(textureLod(materials, at, mipmap), textureLod(reliefs, at, mipmap));
}

Surface surface_at(Material m, Place p, vec3 drift) {
    float slice = m.slice + variant_offset(m.number, p.cell);
    Surface surface = sample_slice(vec3(texture_uv(m, p.cell, p.f, drift), slice), p.pixel * m.repeats.x);
    surface.colour.rgb *= mottle(m, drift);
    return surface;
}

// How much noise bends the walls. At a sharpness of 0 it is off, and they are a plain weighted sum.
float wall_distortion() {
    return min(4.0 * sharpness, 1.0);
}
