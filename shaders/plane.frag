#version 330 core
// In the 3D views: the cubes' front faces if FRONT is defined, or else the wall.

#define CUBES
#include "lib/scene.glsl"
#include "lib/light.glsl"
#include "lib/noise.glsl"
#include "lib/rock.glsl"
#include "lib/wall.glsl"

out vec4 colour;

void main() {
    Place p = place_at(origin, position.xy, footprint(position.xy));
    vec3 drift = drift_at(p), ripple = noise(p, 0);
#if defined(FRONT)
    Rock rock = rock_at(p, drift, ripple, vec2(0.8));
    vec4 surface = vec4(rock.colour, rock.cover);
#elif defined(BLENDMAP)
    Wall wall = blendmap_at(p);
    vec4 surface = vec4(wall.colour, wall.coverage);
#else
    Wall wall = wall_at(p, drift, ripple);
    // Coverage is exactly the cell's here, so that the wall meets the cubes' sides.
    vec4 surface = vec4(wall.colour, texelFetch(blend, ivec3(p.cell & ring_mask, 0), 0).a);
#ifdef BLOCKS
#ifdef CLOSE
    surface.rgb *= 0.45 + 0.75 * shadow(mass_at(p));
#else
    surface.rgb *= 0.85 * shadow(mass_at(p));  // it has no rim to set it back, as the flat view's has
#endif
#endif
#endif
    if (surface.a < 0.5) discard;
#ifdef CLOSE
    surface.rgb *= grit(p);
#endif
    colour = vec4(fogged(lit(surface.rgb, origin, position.xy), 1.0), 1.0);
}
