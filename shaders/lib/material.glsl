// The theme's textures. Materials are numbered: blocks by their id, and walls from FIRST_WALL.

#include "lib/place.glsl"

uniform sampler2DArray materials;  // RGB, and the height or (if not solid) the opacity
uniform sampler2D catalogue;       // row 0: a Material; row 1: frames, frames a second, and 1 if it glows

uniform float sharpness;           // of the walls' transitions

struct Material {
    vec2 repeats;  // a block
    float layer;
    float square;  // 1 if it keeps exactly to its cell
};

Material material(int number) {
    vec4 row = texelFetch(catalogue, ivec2(number, 0), 0);
    return Material(row.xy, row.z, row.w);
}

Material animated(int number, float time) {
    Material m = material(number);
    vec2 film = texelFetch(catalogue, ivec2(number, 1), 0).xy;
    m.layer += floor(fract(time * film.y / film.x + 1e-5) * film.x);
    return m;
}

bool glows(int number) {
    return texelFetch(catalogue, ivec2(number, 1), 0).z > 0.5;
}

// Textures of a block or less are tiles, which do not drift out of step with the grid.
float freedom(Material m) {
    return m.repeats.x < 1.0 ? 1.0 - m.square : 0.0;
}

vec2 texture_at(Material m, ivec2 cell, vec2 f, vec3 drift) {
    // Unsigned products wrap round, which drops whole repeats exactly.
    uvec2 phase = uvec2(cell) * (uvec2(ivec2(fract(m.repeats) * 1073741824.0)) << 2u);
    return vec2(ivec2(phase >> 8u)) / 16777216.0 + (f + 0.8 * freedom(m) * drift.xy) * m.repeats;
}

vec3 mottle(Material m, vec3 drift) {
    return 1.0 + freedom(m) * drift.z * vec3(0.10, 0.085, 0.06);
}

// `span` is the share of the texture that a pixel covers.
vec4 sampled(vec3 at, float span) {
#ifdef FIRST_PERSON
    const float SHARPER = 0.2;
#else
    const float SHARPER = 0.72;  // a canvas is fixed to the world, so it cannot shimmer
#endif
    return textureLod(materials, at, log2(span * LAYER_SIDE) - SHARPER);
}

vec4 texel(Material m, Place p, vec3 drift) {
    vec4 colour = sampled(vec3(texture_at(m, p.cell, p.f, drift), m.layer), p.pixel * m.repeats.x);
    return vec4(colour.rgb * mottle(m, drift), colour.a);
}

// The image of a block that is not solid, which is in `cell`. Premultiplied.
vec4 prop_at(Material m, Place p, ivec2 cell) {
    // Stay half a pixel in from the cell's edge, so that the filter does not bring in the far side.
    float margin = min(0.5 * p.pixel, 0.5);
    return texel(m, Place(cell, clamp(vec2(p.cell - cell) + p.f, margin, 1.0 - margin), p.pixel), vec3(0.0));
}

// All that bends the walls' plain weighted sum fades in with sharpness.
float flow_of(float sharpness) {
    return min(4.0 * sharpness, 1.0);
}
