#version 330 core
// Paints the unlit canvas: walls, the blocks' shadow on them, and blocks. Premultiplied.

#include "lib/page.glsl"
#include "lib/noise.glsl"
#include "lib/rock.glsl"
#include "lib/wall.glsl"

out vec4 colour;

void main() {
    Place p = place_at(page_cell, page_position(), pixel);
    vec3 drift = drift_at(p), ripple = noise(p, 0);
    colour = vec4(0.0);

#if defined(BLENDMAP)
    Wall wall = blendmap_at(p);
    colour = vec4(wall.colour, 1.0) * step(0.25, wall.coverage);
#elif defined(WALLS)
    Wall wall = wall_at(p, drift, ripple);
    // Where it ends, the wall draws back a little, to stay behind the blocks' rim.
    float inset = 0.5 + 0.2 * min(4.0 * sharpness, 1.0) * clamp(1.25 - 5.0 * pixel, 0.0, 1.0);
    colour = vec4(wall.colour, 1.0) * clamp(0.5 + (wall.coverage - inset) / pixel, 0.0, 1.0);
#endif

#ifdef BLOCKS
    vec2 near = mass_at(p);
    Rock rock = rock_at(p, drift, ripple, near);
#ifndef BLENDMAP
    colour.rgb *= shadow(near);
#endif
    colour = mix(colour, vec4(rock.colour, 1.0), rock.cover);
#endif
}
