// The theme's textures. Materials are numbered: blocks by their id, and walls from FIRST_WALL.

#include "place.glsl"

uniform sampler2DArray materials;  // RGB, and the height or (if not solid) the opacity
uniform sampler2D catalogue;       // row 0: a Material; row 1: frames, and frames a second

const int FIRST_WALL = 256;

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

vec4 texel(Material m, Place p, vec3 drift) {
    // Textures of a block or less are tiles, which stay in step with the grid.
    drift *= m.repeats.x < 1.0 ? 1.0 - m.square : 0.0;
    // Unsigned products wrap round, which drops whole repeats exactly.
    uvec2 phase = uvec2(p.cell) * (uvec2(ivec2(fract(m.repeats) * 1073741824.0)) << 2u);
    vec2 uv = vec2(ivec2(phase >> 8u)) / 16777216.0 + (p.f + 0.8 * drift.xy) * m.repeats;
    float lod = log2(p.pixel * m.repeats.x * LAYER_SIDE);
    vec4 colour = textureLod(materials, vec3(uv, m.layer), lod - 0.2);
    return vec4(colour.rgb * (1.0 + drift.z * vec3(0.10, 0.085, 0.06)), colour.a);
}
