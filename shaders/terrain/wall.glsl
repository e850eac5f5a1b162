// The wall mix on the renderer's textures, for every view.

#include "lib/cells.glsl"
#include "lib/material.glsl"

vec4 blend_plane(ivec2 cell, vec2 f, int plane) {
    return textureLod(blend, vec3(cell_uv(cell, f), plane), 0.0);
}

#ifdef FINE_WEIGHTS
uniform ivec2 fine_mask;
uniform float fine_scale;
uniform sampler2DArray fine_blend;

vec4 fine_plane(ivec2 cell, vec2 f, int plane) {
    return textureLod(fine_blend, vec3(ring_uv(cell, f, fine_mask), plane), 0.0);
}
#else
const float fine_scale = 1.0;

vec4 fine_plane(ivec2 cell, vec2 f, int plane) {
    return vec4(0.0);
}
#endif

vec4 wall_texture(int wall, ivec2 cell, vec2 f, float pixel, vec3 push, out vec4 relief) {
    Surface surface = surface_at(material(FIRST_WALL + wall), Place(cell, f, pixel), push);
    relief = surface.relief;
    return surface.colour;
}

float wall_noise_share(int wall) {
    return texelFetch(catalogue, ivec2(FIRST_WALL + wall, 2), 0).a;
}

vec3 wall_traits(int wall) {
    return texelFetch(catalogue, ivec2(FIRST_WALL + wall, 2), 0).rgb;
}

#ifdef WALL_TRAITS
const bool HAS_WALL_TRAITS = true;
#else
const bool HAS_WALL_TRAITS = false;
#endif

#include "portable/wall_mix.glsl"

// The colours in which the blendmap layer shows the walls from 4 on, so that each can be told from the rest.
const vec3 LATER_WALLS[12] = vec3[](
    vec3(0.0, 1.0, 1.0), vec3(1.0, 0.0, 1.0), vec3(1.0, 1.0, 0.0),
    vec3(1.0, 0.5, 0.0), vec3(0.0, 0.5, 0.4), vec3(0.5, 0.2, 1.0),
    vec3(1.0, 0.6, 0.7), vec3(0.6, 1.0, 0.5), vec3(0.4, 0.7, 1.0),
    vec3(0.5, 0.3, 0.1), vec3(0.5, 0.5, 0.5), vec3(1.0, 1.0, 1.0));

vec4 weights_at(Place p, int plane) {
    return with_fine_weights(blend_plane(p.cell, p.f, plane), p.cell, p.f, plane);
}

// The alpha of these two functions' colour is 1 at the centre of a cell with a wall, and 0 in one without.

Surface blendmap_at(Place p) {
    vec4 colour = weights_at(p, 0);  // Walls 1 to 3 are red, green and blue, and wall 0 is black.
    for (int plane = 1; plane < PLANES; plane++) {
        int first = 3 * (plane - 1);
        mat3 colours = mat3(LATER_WALLS[first], LATER_WALLS[first + 1], LATER_WALLS[first + 2]);
        colour.rgb += colours * weights_at(p, plane).rgb;
    }
    return Surface(colour, vec4(FLAT, FLAT, 0.0, 0.0));
}

Surface wall_at(Place p, vec3 drift, vec3 ripple, vec3 push) {
    vec4 relief;
    vec4 colour = mix_walls(p.cell, p.f, p.pixel, drift, ripple, push, relief);
    return Surface(colour, relief);
}
