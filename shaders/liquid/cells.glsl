// The liquid near the view. A pixel depends on the four cells whose centres surround it.

#include "lib/place.glsl"

uniform sampler2D liquids;         // a texel a cell, as render/scene/liquids.py describes
uniform sampler2D liquid_palette;  // by id. Row 0: colour and opacity. Row 1: deep colour, and 1 if molten
uniform ivec2 liquids_mask;

// The four cells round a corner of the grid, in reading order, and the colours of their liquid.
struct Pool {
    vec4 open;   // 1 unless it is solid
    vec4 depth;  // blocks from the surface down to its centre; negative in the air
    vec4 fall;   // the strength of what falls through it, from 0 to 1
    vec4 gloom;  // 0 unless it is under the surface, and 1 far under it
    vec4 colour, deep;
    int id;
};

// Those four cells, mixed for one point.
struct Liquid {
    float depth, gloom;
    float still;  // 1 where nothing moves, so that the canvas can hold it
};

Pool pool_at(ivec2 corner) {
    mat4 cells = transpose(mat4(
        texelFetch(liquids, (corner - 1) & liquids_mask, 0),
        texelFetch(liquids, (corner - ivec2(0, 1)) & liquids_mask, 0),
        texelFetch(liquids, (corner - ivec2(1, 0)) & liquids_mask, 0),
        texelFetch(liquids, corner & liquids_mask, 0)
    ));
    vec4 open = step(cells[0], vec4(0.999)), ids = cells[0] * open * 255.0;
    ids += 256.0 * step(0.001, cells[3]);  // Of two liquids, one that is under its surface counts first.
    int id = int(max(max(ids.x, ids.y), max(ids.z, ids.w)) + 0.5) & 255;
    vec4 colour = texelFetch(liquid_palette, ivec2(id, 0), 0), deep = texelFetch(liquid_palette, ivec2(id, 1), 0);
    return Pool(open, (cells[1] * 255.0 - 128.0) / LIQUID_DEPTH_STEPS, cells[2], cells[3], colour, deep, id);
}

ivec2 nearest_corner(Place p) {
    return p.cell + ivec2(step(0.5, p.f));
}

// The place, from the centre of the first cell round a corner.
vec2 between_centres(Place p, ivec2 corner) {
    return clamp(vec2(p.cell - corner) + p.f + 0.5, 0.001, 0.999);
}

// Solid cells have no weight, so that liquid runs on into the hollows of their rough rims.
vec4 weights_in(Pool pool, vec2 t) {
    vec4 weights = vec2(1.0 - t.x, t.x).xyxy * vec2(1.0 - t.y, t.y).xxyy * pool.open;
    return weights / max(dot(weights, vec4(1.0)), 1e-9);
}

Liquid liquid_in(Pool pool, vec2 t) {
    vec4 weights = weights_in(pool, t);
    float depth = dot(weights, pool.depth + t.y - vec4(0.0, 0.0, 1.0, 1.0));
    float still = smoothstep(0.7, 1.0, dot(weights, step(0.001, pool.gloom)));
    return Liquid(depth, dot(weights, pool.gloom), still);
}
