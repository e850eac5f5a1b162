// The wall mix, for every view.

#include "lib/cells.glsl"
#include "lib/material.glsl"
#include "terrain/wall_claim.glsl"

// The alpha of these two functions' colour is 1 at the centre of a cell with a wall, and 0 in one without.

Surface blendmap_at(Place p) {
    return Surface(textureLod(blend, vec3(cell_uv(p.cell, p.f), 0.0), 0.0), vec4(FLAT, FLAT, 0.0, 0.0));
}

// `drift` and `ripple` are broad and fine noise, and `push` is the drift that moves the textures.
Surface wall_at(Place p, vec3 drift, vec3 ripple, vec3 push) {
    float distortion = wall_distortion();
    vec2 bent = p.f - 0.5 + 0.07 * distortion * ripple.xy;
    vec2 t = fract(bent);
    vec2 uv = cell_uv(p.cell, floor(bent) + 0.5 + mix(t, ease(t), distortion));

    vec3 weights[PLANES];
    float coverage = 0.0, rest = 0.0;
    for (int plane = 0; plane < PLANES; plane++) {
        vec4 packed_weights = textureLod(blend, vec3(uv, plane), 0.0);
        weights[plane] = packed_weights.rgb;
        coverage = packed_weights.a;
        rest -= dot(packed_weights.rgb, vec3(1.0));
    }
    rest += coverage;  // wall 0 has what the others leave
    rest = rest < 2.5 / 255.0 && rest < coverage ? 0.0 : rest;  // less than that is the filter's rounding

    // Take the heaviest wall until none is left: most pixels have only one.
    // From far away the textures' heights average out, so there the mix becomes the plain one.
    float crispness = sharpness * detail_at(p);
    vec4 sum = vec4(0.0), relief = vec4(0.0);
    float left;
    do {
        float weight = rest;
        int wall = 0;
        for (int i = 0; i < 3 * PLANES; i++) {
            bool heavier = weights[i / 3][i % 3] > weight;
            weight = heavier ? weights[i / 3][i % 3] : weight;
            wall = heavier ? i + 1 : wall;
        }
        left = rest = wall == 0 ? 0.0 : rest;
        for (int i = 0; i < 3 * PLANES; i++) {
            weights[i / 3][i % 3] = wall == i + 1 ? 0.0 : weights[i / 3][i % 3];
            left += weights[i / 3][i % 3];
        }
        Surface surface = surface_at(material(FIRST_WALL + wall), p, push);
        float noise = texelFetch(catalogue, ivec2(FIRST_WALL + wall, 2), 0).a;
        float claim = wall_claim(wall, weight, surface.colour.a, noise, ripple, drift, crispness);
        sum += vec4(surface.colour.rgb, 1.0) * claim;
        relief += surface.relief * claim;
    } while (left > 0.0);
    return Surface(vec4(sum.rgb / sum.a, coverage), relief / sum.a);
}
