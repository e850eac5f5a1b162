#version 330 core
// Paints the unlit canvas: walls, the blocks' shadow on them, and blocks. Premultiplied.
// Where there is nothing but one kind of block, or no block at all, ALL_ROCK or NO_ROCK saves work.

#include "lib/page.glsl"
#include "lib/noise.glsl"
#include "lib/rock.glsl"
#include "lib/wall.glsl"

flat in vec4 page_material;

out vec4 colour;

vec4 behind(Place p, vec3 drift, vec3 ripple) {
#if defined(BLENDMAP)
    Wall wall = blendmap_at(p);
#elif defined(WALLS)
    Wall wall = wall_at(p, drift * flow_of(sharpness), ripple);
#ifdef BLOCKS
    wall.colour *= shadow_at(p);
#endif
#else
    Wall wall = Wall(vec3(0.0), -1.0);
#endif

#if defined(CUBES) && (defined(WALLS) || defined(BLENDMAP))
    return vec4(wall.colour, 0.5 * texelFetch(blend, ivec3(p.cell & ring_mask, 0), 0).a);
#elif defined(BLENDMAP)
    return vec4(wall.colour, 1.0) * step(0.25, wall.coverage);
#else
    // Where it ends, the wall draws back a little, to stay behind the blocks' rim.
    float inset = 0.5 + 0.2 * flow_of(sharpness) * detail_at(p);
    return vec4(wall.colour, 1.0) * clamp(0.5 + (wall.coverage - inset) / pixel, 0.0, 1.0);
#endif
}

void main() {
    Place p = place_at(page_cell, page_position(), pixel);
    vec3 drift = drift_at(p), ripple = noise(p, 0);
#ifdef ALL_ROCK
    colour = vec4(texel(Material(page_material.xy, page_material.z, page_material.w), p, drift).rgb, 1.0);
#else
    colour = behind(p, drift, ripple);
#if defined(BLOCKS) && !defined(NO_ROCK)
    Rock rock = rock_at(p, drift, ripple);
    colour = mix(colour, vec4(rock.colour, 1.0), rock.cover);
#endif
#endif
}
