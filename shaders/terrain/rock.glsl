// The face of the blocks: one mass, whose rim and inner borders come from the four nearest cells.
// With CUBES the rim is square, for the tilted view. With SHAPES, it follows slopes and half blocks.

#include "lib/cells.glsl"
#include "lib/material.glsl"
#include "lib/shapes.glsl"

uniform float time;

const float CONTACT_SHADOW = 0.4, WIDE_SHADOW = 0.24;  // how much the blocks darken the wall beside them
const float BORDER_BY_HEIGHT = 0.62, BORDER_BY_NOISE = 0.3;  // how far the border between two blocks strays
const float CREASE_DARKNESS = 0.42, CREASE_WIDTH = 0.24;
const float RIM_BY_HEIGHT = 0.15, RIM_BY_NOISE = 0.055;  // blocks by which the rim strays
const float ROUNDING = 0.14;  // blocks, at the corners of slopes and half blocks
const float BEVEL_SLOPE = 0.62;
const float BEVEL_FROM_ABOVE = 0.22;  // Even with no light, upper rims are this much brighter.

// The four cells whose centres surround a place, in reading order.
struct Around {
    vec2 t;  // the place, from the first centre
    vec4 ids, opaque;
    vec4 own;      // 1 for the cell that the place is in
    vec4 weights;  // of those that are opaque
    ivec4 shapes;  // SHAPE_EMPTY unless they are opaque; only with SHAPES
};

struct Face {
    Surface surface;
    float square;  // 1 if it keeps exactly to its cell
};

Around around_at(Place p) {
    vec2 past = step(0.5, p.f), t = p.f + 0.5 - past, u = ease(t);
    vec4 ids = floor(texelFetch(corners, (p.cell + ivec2(past)) & cells_mask, 0) * 255.0 + 0.5);
    vec4 opaque = min(ids, 1.0);
    vec4 own = vec2(past.x, 1.0 - past.x).xyxy * vec2(past.y, 1.0 - past.y).xxyy;
    vec4 weights = vec2(1.0 - u.x, u.x).xyxy * vec2(1.0 - u.y, u.y).xxyy * opaque;
    ivec4 shapes = ivec4(0);
#ifdef SHAPES
    ivec2 last = p.cell + ivec2(past);
    shapes = ivec4(shape_in(last - 1), shape_in(last - ivec2(0, 1)), shape_in(last - ivec2(1, 0)), shape_in(last));
    shapes = ivec4(mix(vec4(SHAPE_EMPTY), vec4(shapes), opaque));
#endif
    return Around(t, ids, opaque, own, weights, shapes);
}

int own_shape(Around around) {
    return int(dot(around.own, vec4(around.shapes)));
}

// 1 in and close to a slope or a half block, where the rim follows the shapes, and 0 among full blocks.
float nearness_to_cut(Around around) {
    return smoothstep(0.0, 0.25, dot(around.weights, min(vec4(around.shapes), 1.0)));
}

// The share of light that the blocks leave for the wall beside them, which sets the wall back.
float occlusion_at(Place p) {
    vec2 near = textureLod(block_info, cell_uv(p.cell, p.f - SHADOW_OFFSET), 0.0).rg;
    float share = (1.0 - CONTACT_SHADOW * smoothstep(0.05, 0.75, near.r)) * (1.0 - WIDE_SHADOW * near.g);
#ifdef CUBES
    share *= 0.85;  // There is no rough rim to set it back.
#endif
    return share;
}

// The block with the greatest share, and that share.
vec2 heaviest(vec4 ids, vec4 shares) {
    vec2 upper = shares.x > shares.y ? vec2(ids.x, shares.x) : vec2(ids.y, shares.y);
    vec2 lower = shares.z > shares.w ? vec2(ids.z, shares.z) : vec2(ids.w, shares.w);
    return upper.y > lower.y ? upper : lower;
}

// The block of the place's own cell, or if that is open the heaviest one. It is 0 if there is none.
int nearest_rock(Around around) {
    float own = dot(around.own, around.ids);
    return int(own > 0.0 ? own : heaviest(around.ids, around.weights).x);
}

Material block_material(float id) {
#ifdef ANIMATED_ROCK
    return animated(int(id), time);
#else
    return material(int(id));
#endif
}

// This cell's block meets the heaviest other one, and the higher surface gains ground.
Face face_at(Place p, Around around, vec3 drift, vec3 ripple) {
    // Each cell's share is the weight of all the cells that have its block.
    vec4 ids = around.ids, w = around.weights;
    vec4 shares = w + w.yxwz * vec4(equal(ids, ids.yxwz)) + w.zwxy * vec4(equal(ids, ids.zwxy))
                    + w.wzyx * vec4(equal(ids, ids.wzyx));
    vec2 first = vec2(dot(around.own, ids), dot(around.own, shares));
    first = first.x > 0.0 ? first : heaviest(ids, shares);
    vec2 second = heaviest(ids, shares * vec4(notEqual(ids, vec4(first.x))));
    Material a = block_material(first.x), b = block_material(second.x);
    Surface own = surface_at(a, p, drift), other = surface_at(b, p, drift);

    // `lead` is positive where the first block shows.
    float detail = detail_at(p);
    float stray = BORDER_BY_HEIGHT * (own.colour.a - other.colour.a)
                + BORDER_BY_NOISE * ripple.z * sign(first.x - second.x);
    float lead = (first.y - second.y) / max(first.y + second.y, 1e-4) + detail * stray;
    lead = second.y > 0.0 && a.square + b.square == 0.0 ? lead : 9.0;
    Surface surface = mix_surfaces(other, own, clamp(0.5 + lead / (3.5 * softness(p)), 0.0, 1.0));
    surface.colour.rgb *= 1.0 - CREASE_DARKNESS * detail * (1.0 - smoothstep(0.0, CREASE_WIDTH, abs(lead)));
    return Face(surface, a.square);
}

// The face with a bevelled rim. The colour's alpha is how much of the pixel is inside that rim.
Surface rimmed(Face face, Place p, Around around, vec3 ripple) {
    vec4 opaque = around.opaque, own = around.own;
    vec2 t = around.t, u = ease(t);
    vec2 inward = 4.0 * t * (1.0 - t) * vec2(mix(opaque.y - opaque.x, opaque.w - opaque.z, u.y),
                                            mix(opaque.z - opaque.x, opaque.w - opaque.y, u.x));
    float detail = detail_at(p);
    // `depth` is the distance to the nearest open cell. Adding `opaque` rules out the others.
    vec4 gaps = opaque + max(abs(t.x - 0.5) * (1.0 - own - own.zwxy), abs(t.y - 0.5) * (1.0 - own - own.yxwz));
    float depth = min(min(gaps.x, gaps.y), min(gaps.z, gaps.w));
    float cover = dot(own, opaque);
    float rounded = (dot(around.weights, vec4(1.0)) - 0.5) / 1.5;  // the depth inside a rim with round corners
#ifdef SHAPES
    // The mean of four depths round this place leaves straight edges where they are, and rounds corners.
    const vec4 ACROSS = vec4(-1.0, 1.0, -1.0, 1.0), DOWN = vec4(-1.0, -1.0, 1.0, 1.0);
    vec4 depths;
    for (int i = 0; i < 4; i++) depths[i] = depth_among(around.shapes, t + ROUNDING * vec2(ACROSS[i], DOWN[i]));
    vec2 slope = vec2(dot(depths, ACROSS), dot(depths, DOWN)) / (4.0 * ROUNDING);
    float nearness = nearness_to_cut(around);
    inward = mix(inward, slope, nearness);
    depth = mix(depth, max(depth_among(around.shapes, t), 0.0), nearness);
    rounded = mix(rounded, dot(depths, vec4(0.25)), nearness);
#ifdef CUBES
    cover *= step(-0.7 * p.pixel, inside_cut(own_shape(around), p.f));  // No gap may open before a wedge's face.
#else
    cover *= cut_cover(own_shape(around), p);
#endif
#endif
#ifdef CUBES
    float bevel = 1.0 - smoothstep(0.0, 0.14, depth);
    float outline = 0.45 * (1.0 - smoothstep(0.0, 0.03 + p.pixel, depth)) * step(inward.y, 0.3);
#else
    float rough = detail * (RIM_BY_HEIGHT * (face.surface.colour.a - 0.5) + RIM_BY_NOISE * ripple.x);
    depth = mix(rounded + rough, depth + 0.03, face.square);
    cover = mix(clamp(0.5 + depth / min(softness(p), 0.6), 0.0, 1.0), cover, face.square);
    float bevel = 1.0 - smoothstep(0.05, 0.27, depth);
    float outline = 0.6 * (1.0 - smoothstep(0.0, 0.03 + 0.6 * p.pixel, depth));
#endif
    int block = nearest_rock(around);
    bevel *= bevel_of(block);
    outline *= bevel_of(block);
#ifndef CUBES
    if (is_tiled(block)) cover = 0.0;  // Its tiles cover what they will, in terrain/tiled.glsl.
#endif
    Surface surface = face.surface;
    surface.colour.rgb *= (1.0 + BEVEL_FROM_ABOVE * bevel * inward.y) * (1.0 - detail * outline);
    surface.colour.a = cover;
    surface.relief.xy -= 0.5 * BEVEL_SLOPE * bevel * inward;
    return surface;
}
