#version 330 core
// Weathers the overland's cubes into land, seen from above. Each level of cubes becomes a bed of rock, whose
// edge is a cliff over a slope of scree. land.glsl says what the result holds.

#include "portable/lattice.glsl"

uniform sampler2D land_plan;  // as render/overland/plan.py makes it
uniform int plan_column;      // the first that the plan has
uniform int lap;              // what to add to a texel's x to count it from the map's first column
uniform float detail;         // texels a block
uniform float has_bushes;

layout(location = 0) out float height;
layout(location = 1) out vec4 cover;

const float INSET = 0.3;         // Blocks that cliffs stand back from the cubes' faces, to leave room for scree.
const float CLIFF_RUN = 0.17;    // A cliff rises within this many blocks of its edge.
const float SCREE_REACH = 1.9;   // blocks

// Three fields from -1 to 1, made of flat triangles, as broken rock is.
vec3 facets(vec2 at, int seed) {
    at = vec2(at.x + 0.577 * at.y, 1.155 * at.y);
    ivec2 corner = ivec2(floor(at)) + ivec2(0, 1000 * seed);
    vec2 f = fract(at);
    vec3 third = hash(corner + (f.x > f.y ? ivec2(1, 0) : ivec2(0, 1)));
    vec3 sum = hash(corner) * (1.0 - max(f.x, f.y)) + hash(corner + 1) * min(f.x, f.y) + third * abs(f.x - f.y);
    return sum / 127.5 - 1.0;
}

// One of the plan's three parts. It is filtered here, so that the result does not depend on where the plan starts.
vec4 plan_at(vec2 at, int part) {
    at = vec2(at.x, clamp(at.y, 0.5, LAND_ROWS - 0.501)) - 0.5;
    ivec2 texel = ivec2(floor(at)) + ivec2(-plan_column, part * int(LAND_ROWS));
    vec2 f = fract(at);
    vec4 front = mix(texelFetch(land_plan, texel, 0), texelFetch(land_plan, texel + ivec2(1, 0), 0), f.x);
    vec4 back = mix(texelFetch(land_plan, texel + ivec2(0, 1), 0), texelFetch(land_plan, texel + 1, 0), f.x);
    return mix(front, back, f.y);
}

// The height of four beds, at these distances inside their edges. `scree` is the share of each cliff that is buried.
float beds(vec4 inside, vec4 scree) {
    vec4 slope = clamp(1.0 + inside / SCREE_REACH, 0.0, 1.0);
    float run = max(CLIFF_RUN, 0.7 / detail);
    vec4 cliff = 0.88 * smoothstep(-run, run, inside) + 0.12 * smoothstep(0.0, 1.2, inside);
    return dot(mix(cliff, slope * (0.35 + 0.65 * slope), scree), vec4(1.0));
}

// Lumps on a grid of squares, of which this share has one. Gives the height, in widths of a square.
float lumps(vec2 at, float share, int seed) {
    vec3 luck = hash(ivec2(floor(at)) + ivec2(0, 1000 * seed)) / 255.0;
    float radius = 0.2 + 0.24 * fract(7.0 * luck.x);
    vec2 away = fract(at) - mix(vec2(radius), vec2(1.0 - radius), luck.xy);
    return luck.z < share ? sqrt(max(radius * radius - dot(away, away), 0.0)) : 0.0;
}

void main() {
    vec2 at = vec2(gl_FragCoord.x + float(lap), gl_FragCoord.y) / detail;
    vec3 broad = facets(at / 6.3, 1), bays = facets(at / 3.1, 2), spurs = facets(at / 1.35, 3);
    vec3 crags = facets(at / 0.55, 4), patches = facets(at / 2.3, 5);
    float behind_front = smoothstep(0.0, 1.5, at.y);

    // The beds wear in three groups: 1 to 3, 4 and 5, and 6 to 8. In each, the edges draw together into one cliff.
    vec2 bent = at + vec2(1.1 * broad.x + 0.7 * patches.x, 0.9 * broad.y) * behind_front;
    vec4 lower = plan_at(bent, 0), upper = plan_at(bent, 1);
    vec3 together = clamp(0.85 + 0.7 * broad.zxy, 0.15, 0.95);
    lower += together.xxxy * clamp(vec4(lower.zzz, upper.x) - lower, -1.3, 0.0);
    upper += together.yzzz * clamp(upper.xzzz - upper, -1.1, 0.6);
    vec3 wear = 0.95 * (bays + 0.5 * bays.yzx) + 0.5 * spurs + 0.13 * crags;
    lower += wear.xxxy + 0.1 * spurs.yzxz - INSET;
    upper += wear.yzzz + 0.1 * spurs.xyxz - INSET;

    // Scree heaps up highest in the bays.
    vec3 scree = clamp(vec3(0.36, 0.36, 0.3) - 0.2 * wear + 0.12 * patches.y, 0.1, 0.7);
    height = beds(lower, scree.xxxy) + beds(upper, scree.yzzz);
    height += 0.1 * patches.z + 0.04 * spurs.x + 0.025 * crags.y;

    // The sides of the map's valleys are cut into ledges too.
    vec4 valley = plan_at(vec2(bent.x + (0.8 * bays.z + 0.4 * spurs.z + 0.1 * crags.z) * behind_front, bent.y), 2);
    float ledges = 0.38 * valley.z * sin(2.4 * valley.x + 2.0 * broad.z);

    // Boulders lie under the cliffs, and bushes grow in patches wherever there is no cliff.
    vec4 from_edge = min(abs(lower), abs(upper));
    float clear = min(min(from_edge.x, from_edge.y), min(from_edge.z, from_edge.w));
    float room = smoothstep(0.15, 0.45, clear) * (1.0 - 0.6 * valley.z) * step(3.0, detail);
    room *= smoothstep(1.0, 3.5, at.y);  // The front is left clear, so that what stands on the map is seen.
    vec2 ragged = at + 0.1 * crags.xz;
    float boulder = room * 0.9 * min(lumps(ragged / 1.1, clear < 1.8 ? 0.3 : 0.025, 6), 0.27 + 0.1 * crags.x);
    float bush = room * has_bushes * 0.8 * lumps(ragged / 1.1, 0.08 + 0.4 * patches.y + 0.2 * broad.y, 7);

    height = (height + ledges + max(boulder, bush)) * behind_front - valley.x;
    float lump = bush > boulder ? min(12.0 * bush, 1.0) : -min(12.0 * boulder, 1.0);
    cover = vec4(0.5 + 0.5 * vec2(lump * behind_front, 0.6 * broad.z + 0.4 * patches.y), 0.0, 0.0);
    cover.ba = plan_at(at, 2).yw / 255.0;
}
