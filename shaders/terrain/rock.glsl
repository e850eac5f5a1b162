// The face of the blocks: one mass, whose rim and inner borders come from the four nearest cells.
// With CUBES the rim is square, for the tilted view.

#include "lib/cells.glsl"
#include "lib/material.glsl"

uniform float time;

const vec2 SUNWARD = vec2(-0.37, -0.93);

// The four cells whose centres surround a place, in reading order.
struct Around {
    vec2 t;  // the place, from the first centre
    vec4 ids, solid;
    vec4 own;      // 1 for the cell that the place is in
    vec4 weights;  // of those that are solid
};

struct Face {
    vec4 texel;
    float square;
};

Around around_at(Place p) {
    vec2 past = step(0.5, p.f), t = p.f + 0.5 - past, u = ease(t);
    vec4 ids = floor(texelFetch(corners, (p.cell + ivec2(past)) & cells_mask, 0) * 255.0 + 0.5);
    vec4 solid = min(ids, 1.0);
    vec4 own = vec2(past.x, 1.0 - past.x).xyxy * vec2(past.y, 1.0 - past.y).xxyy;
    return Around(t, ids, solid, own, vec2(1.0 - u.x, u.x).xyxy * vec2(1.0 - u.y, u.y).xxyy * solid);
}

// How much light the blocks leave for the wall. Those that shade a place lie a little towards the sun.
float shadow_at(Place p) {
    vec2 near = textureLod(mass, cell_uv(p.cell, p.f - SHADOW_OFFSET), 0.0).rg;
    float share = (1.0 - 0.42 * smoothstep(0.05, 0.75, near.r)) * (1.0 - 0.26 * near.g);
#ifdef CUBES
    share *= 0.8;  // there is no rim to set it back
#endif
    return share;
}

// Blocks over which an edge is smoothed.
float softness(Place p) {
#ifdef GRAIN
    if (p.pixel * GRAIN <= 1.0) return 1e-4;
#endif
    return p.pixel;
}

// The block with the greatest share, and that share.
vec2 heaviest(vec4 ids, vec4 shares) {
    vec2 upper = shares.x > shares.y ? vec2(ids.x, shares.x) : vec2(ids.y, shares.y);
    vec2 lower = shares.z > shares.w ? vec2(ids.z, shares.z) : vec2(ids.w, shares.w);
    return upper.y > lower.y ? upper : lower;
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
    vec4 ids = around.ids, w = around.weights;
    vec4 shares = w + w.yxwz * vec4(equal(ids, ids.yxwz)) + w.zwxy * vec4(equal(ids, ids.zwxy))
                    + w.wzyx * vec4(equal(ids, ids.wzyx));
    vec2 first = vec2(dot(around.own, ids), dot(around.own, shares));
    first = first.x > 0.0 ? first : heaviest(ids, shares);
    vec2 second = heaviest(ids, shares * vec4(notEqual(ids, vec4(first.x))));
    Material a = block_material(first.x), b = block_material(second.x);
    vec4 face = texel(a, p, drift), other = texel(b, p, drift);

    float detail = detail_at(p);
    float lead = (first.y - second.y) / max(first.y + second.y, 1e-4)
               + detail * (0.62 * (face.a - other.a) + 0.3 * ripple.z * sign(first.x - second.x));
    lead = second.y > 0.0 && a.square + b.square == 0.0 ? lead : 9.0;
    face = mix(other, face, clamp(0.5 + lead / (3.5 * softness(p)), 0.0, 1.0));
    face.rgb *= 1.0 - 0.42 * detail * (1.0 - smoothstep(0.0, 0.24, abs(lead)));  // the crease between them
    return Face(face, a.square);
}

// The face with a bevel that is lit from above. Alpha is how much of the pixel is inside the rim.
vec4 rimmed(Face face, Place p, Around around, vec3 ripple) {
    vec4 solid = around.solid;
    vec2 t = around.t, u = ease(t);
    vec2 inward = 4.0 * t * (1.0 - t) * vec2(mix(solid.y - solid.x, solid.w - solid.z, u.y),
                                            mix(solid.z - solid.x, solid.w - solid.y, u.x));
    float detail = detail_at(p);
    vec4 own = around.own;
    vec4 ways = solid + max(abs(t.x - 0.5) * (1.0 - own - own.zwxy), abs(t.y - 0.5) * (1.0 - own - own.yxwz));
    float depth = min(min(ways.x, ways.y), min(ways.z, ways.w));  // to the nearest open cell
    float cover = dot(own, solid);
#ifdef CUBES
    float bevel = 1.0 - smoothstep(0.0, 0.14, depth);
    float outline = 0.45 * (1.0 - smoothstep(0.0, 0.03 + p.pixel, depth)) * step(inward.y, 0.3);
#else
    float rough = detail * (0.15 * (face.texel.a - 0.5) + 0.055 * ripple.x);
    depth = mix((dot(around.weights, vec4(1.0)) - 0.5) / 1.5 + rough, depth + 0.03, face.square);
    cover = mix(clamp(0.5 + depth / min(softness(p), 0.6), 0.0, 1.0), cover, face.square);
    float bevel = 1.0 - smoothstep(0.05, 0.27, depth);
    float outline = 0.6 * (1.0 - smoothstep(0.0, 0.03 + 0.6 * p.pixel, depth));
#endif
    float sun = -dot(inward, SUNWARD);
    vec3 shade = 1.0 + bevel * sun * (sun > 0.0 ? vec3(0.62, 0.56, 0.44) : vec3(0.5, 0.5, 0.44));
    return vec4(face.texel.rgb * shade * (1.0 - detail * outline), cover);
}
