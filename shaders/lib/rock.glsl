// The face of the blocks: one mass, whose rim and inner borders come from the four nearest cells.

#include "material.glsl"

uniform sampler2D corners;  // the solid blocks round each cell's top left corner, in reading order
uniform sampler2D mass;     // R: solid; G: solid, blurred
uniform float time;

const vec2 SUNWARD = vec2(-0.37, -0.93);

struct Rock {
    vec3 colour;
    float cover;  // how much of the pixel is inside the rim
};

// How much light the blocks leave for the wall. Those that shade a place lie a little towards the sun.
float shadow_at(Place p) {
    vec2 near = textureLod(mass, ring_uv(p.cell, p.f + 0.24 * SUNWARD), 0.0).rg;
    float share = (1.0 - 0.42 * smoothstep(0.05, 0.75, near.r)) * (1.0 - 0.26 * near.g);
#ifdef CUBES
    share *= 0.8;  // there is no rim to set it back
#endif
    return share;
}

// The block with the greatest share, and that share.
vec2 heaviest(vec4 ids, vec4 shares) {
    vec2 upper = shares.x > shares.y ? vec2(ids.x, shares.x) : vec2(ids.y, shares.y);
    vec2 lower = shares.z > shares.w ? vec2(ids.z, shares.z) : vec2(ids.w, shares.w);
    return upper.y > lower.y ? upper : lower;
}

Material block_material(float id) {
#ifdef ANIMATED
    return animated(int(id), time);
#else
    return material(int(id));
#endif
}

Rock rock_at(Place p, vec3 drift, vec3 ripple) {
    vec2 past = step(0.5, p.f);
    vec2 t = p.f + 0.5 - past;  // from the centre of the top left cell of the four
    vec4 ids = floor(texelFetch(corners, (p.cell + ivec2(past)) & ring_mask, 0) * 255.0 + 0.5);
    vec4 solid = min(ids, 1.0);
    vec2 u = ease(t);
    vec4 w = vec4(1.0 - u.x, u.x, 1.0 - u.x, u.x) * vec4(1.0 - u.y, 1.0 - u.y, u.y, u.y) * solid;
    vec4 shares = w + w.yxwz * vec4(equal(ids, ids.yxwz)) + w.zwxy * vec4(equal(ids, ids.zwxy))
                    + w.wzyx * vec4(equal(ids, ids.wzyx));

    // This cell's block meets the heaviest other one, and the higher surface gains ground.
    vec4 own = vec4(past.x, 1.0 - past.x, past.x, 1.0 - past.x) * vec4(past.y, past.y, 1.0 - past.y, 1.0 - past.y);
    float inside = dot(own, solid);
    vec2 first = inside > 0.5 ? vec2(dot(own, ids), dot(own, shares)) : heaviest(ids, shares);
    vec2 second = heaviest(ids, shares * vec4(notEqual(ids, vec4(first.x))));
    Material a = block_material(first.x), b = block_material(second.x);
    vec4 face = texel(a, p, drift), other = texel(b, p, drift);
    float detail = detail_at(p);
    float lead = (first.y - second.y) / max(first.y + second.y, 1e-4)
               + detail * (0.62 * (face.a - other.a) + 0.3 * ripple.z * sign(first.x - second.x));
    lead = second.y > 0.0 && a.square + b.square == 0.0 ? lead : 1.0;
#ifdef GRAIN
    float soft = p.pixel * GRAIN <= 1.0 ? 1e-4 : p.pixel;
#else
    float soft = p.pixel;
#endif
    face = mix(other, face, clamp(0.5 + lead / (3.5 * soft), 0.0, 1.0));
    face.rgb *= 1.0 - 0.42 * detail * (1.0 - smoothstep(0.0, 0.24, abs(lead)));  // the crease between them

    vec2 inward = 4.0 * t * (1.0 - t) * vec2(mix(solid.y - solid.x, solid.w - solid.z, u.y),
                                            mix(solid.z - solid.x, solid.w - solid.y, u.x));
#ifdef CUBES
    // The distance to the nearest air, square at the corners, so that faces meet the cubes' sides.
    vec2 gap = abs(t - 0.5);
    vec4 way = vec4(past.x * gap.x, (1.0 - past.x) * gap.x, past.x * gap.x, (1.0 - past.x) * gap.x);
    way = max(gap.x - way, gap.y - vec4(past.y, past.y, 1.0 - past.y, 1.0 - past.y) * gap.y);
    way += abs(solid - (1.0 - inside));
    float depth = min(min(way.x, way.y), min(way.z, way.w)) * (2.0 * inside - 1.0);
    float cover = inside;
    float bevel = 1.0 - smoothstep(0.0, 0.14, depth);
    face.rgb *= 1.0 - 0.45 * detail * (1.0 - smoothstep(0.0, 0.03 + p.pixel, depth)) * step(inward.y, 0.3);
#else
    float rough = detail * (1.0 - a.square) * (0.15 * (face.a - 0.5) + 0.055 * ripple.x);
    float depth = (dot(w, vec4(1.0)) - 0.5) / 1.5 + rough + 0.05 * a.square;
    float cover = clamp(0.5 + depth / min(soft, 0.6), 0.0, 1.0);
    float bevel = 1.0 - smoothstep(0.05, 0.27, depth);
    face.rgb *= 1.0 - 0.6 * detail * (1.0 - smoothstep(0.0, 0.03 + 0.6 * p.pixel, depth));
#endif
    float sun = -dot(inward, SUNWARD);
    face.rgb *= 1.0 + bevel * (sun > 0.0 ? sun * vec3(0.62, 0.56, 0.44) : sun * vec3(0.5, 0.5, 0.44));
    return Rock(face.rgb, cover);
}
