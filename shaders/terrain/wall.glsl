// The wall mix on the renderer's textures, for every view.

#include "lib/cells.glsl"
#include "lib/material.glsl"

vec4 blend_plane(ivec2 cell, vec2 f, int plane) {
    return textureLod(blend, vec3(cell_uv(cell, f), plane), 0.0);
}

vec4 wall_texture(int wall, ivec2 cell, vec2 f, float pixel, vec3 push, out vec4 relief) {
    Surface surface = surface_at(material(FIRST_WALL + wall), Place(cell, f, pixel), push);
    relief = surface.relief;
    return surface.colour;
}

float wall_noise_share(int wall) {
    return texelFetch(catalogue, ivec2(FIRST_WALL + wall, 2), 0).a;
}

#include "portable/wall_mix.glsl"

// The alpha of these two functions' colour is 1 at the centre of a cell with a wall, and 0 in one without.

Surface blendmap_at(Place p) {
    return Surface(textureLod(blend, vec3(cell_uv(p.cell, p.f), 0.0), 0.0), vec4(FLAT, FLAT, 0.0, 0.0));
}

Surface wall_at(Place p, vec3 drift, vec3 ripple, vec3 push) {
    vec4 relief;
    vec4 colour = mix_walls(p.cell, p.f, p.pixel, drift, ripple, push, relief);
    return Surface(colour, relief);
}
