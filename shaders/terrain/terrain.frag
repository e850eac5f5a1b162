#version 330 core
// Paints the canvas: walls, the blocks' shadow on them, and blocks. Premultiplied.
// ROCKS, the kinds of block among the nearest four cells, and BURIED, if none of them is open, save work.

#include "terrain/page.glsl"
#include "lib/noise.glsl"
#include "terrain/rock.glsl"
#include "terrain/wall.glsl"

flat in vec4 page_material;  // if ROCKS is 1

out vec4 unlit;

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
    return vec4(wall.colour, 0.5 * texelFetch(blend, ivec3(p.cell & cells_mask, 0), 0).a);
#elif defined(BLENDMAP)
    return vec4(wall.colour, 1.0) * step(0.25, wall.coverage);
#else
    // Where it ends, the wall draws back a little, to stay behind the blocks' rim.
    float inset = 0.5 + 0.2 * flow_of(sharpness) * detail_at(p);
    return vec4(wall.colour, 1.0) * clamp(0.5 + (wall.coverage - inset) / pixel, 0.0, 1.0);
#endif
}

void main() {
    vec2 position = page_position();
    Place p = place_at(page_cell, position, pixel);
    vec3 drift = drift_at(p), ripple = noise(p, 0);
#if ROCKS > 0
    Around around = around_at(p);
#if ROCKS == 1
    Material m = Material(page_material.xy, page_material.z, page_material.w);
    Face face = Face(texel(m, p, drift), m.square);
#else
    Face face = face_at(p, around, drift, ripple);
#endif
#endif

#if ROCKS == 0
    unlit = behind(p, drift, ripple);
#elif defined(BURIED)
    unlit = vec4(face.texel.rgb, 1.0);
#else
    vec4 rock = rimmed(face, p, around, ripple);
    unlit = mix(behind(p, drift, ripple), vec4(rock.rgb, 1.0), rock.a);
#endif
#ifdef PROPS
    int block = int(texelFetch(mass, p.cell & cells_mask, 0).b * 255.0 + 0.5);
    vec4 prop = prop_at(material(block), p, p.cell) * min(float(block), 1.0);
    unlit = prop + min(unlit, 1.0) * (1.0 - prop.a);
#endif
}
