#version 330 core
// Paints the canvas, unlit: walls, blocks and still props. The colour is premultiplied.
// Four switches say what the nearest four cells hold, to save work. ROCK_KINDS and WALL_KINDS are 0, 1,
// or 2 for several. BURIED means that none is open, and PROPS that one may have a prop, glass or a shape.

#include "lib/noise.glsl"
#include "terrain/page.glsl"
#include "terrain/prop.glsl"
#include "terrain/tiled.glsl"
#include "terrain/wall.glsl"

flat in ivec2 numbers;
flat in vec4 rock_row, wall_row;

layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 relief;

// Where the wall ends behind tiles, or blocks with no bevel, it draws back to the centres of their cells.
// Otherwise it would show against the sky, through a slope or a round corner.
bool shows_sky_behind_tiles(Place p) {
    Around around = around_at(p);
    bool is_open = dot(around.own, around.ids) == 0.0;
    bool has_wall = texelFetch(blend, ivec3(p.cell & cells_mask, 0), 0).a > 0.5;
    int block = nearest_rock(around);
    bool is_art = block > 0 && (is_tiled(block) || exact_size(block).x > 0.0);
    return is_art && !(is_open && has_wall) && blend_plane(p.cell, p.f, 0).a < 0.998;
}

// What is behind the blocks.
Surface background(Place p, Place exact, vec3 drift, vec3 ripple) {
#if defined(BLENDMAP)
    Surface wall = blendmap_at(p);
#elif defined(WALLS) && WALL_KINDS > 0
#if WALL_KINDS == 1
    Surface wall = surface_at(material(numbers.y, wall_row), exact, drift * wall_distortion());
    wall.colour.a = 1.0;
#else
    Surface wall = wall_at(exact, drift, ripple, drift * wall_distortion());
#if (defined(TILES) || defined(BEVELS)) && defined(BLOCKS)
    if (shows_sky_behind_tiles(exact)) wall.colour.a = -1.0;
#endif
#endif
#ifdef BLOCKS
    wall.colour.rgb *= occlusion_at(p);
#endif
#else
    Surface wall = Surface(vec4(0.0, 0.0, 0.0, -1.0), vec4(FLAT, FLAT, 0.0, 0.0));
#endif

#if defined(CUBES) && (defined(WALLS) || defined(BLENDMAP))
    // An alpha of 0.5 tells cubes/plane.frag that this is a wall, and no cube's front.
    wall.colour.a = 0.5 * step(0.0, wall.colour.a) * texelFetch(blend, ivec3(p.cell & cells_mask, 0), 0).a;
#elif defined(BLENDMAP)
    wall.colour = vec4(wall.colour.rgb, 1.0) * step(0.25, wall.colour.a);
#else
    wall.colour = vec4(wall.colour.rgb, 1.0) * wall_opacity(wall.colour.a, pixel);
#endif
    return wall;
}

void main() {
    Place p = place_at(page_cell, page_position(), pixel);
    Place exact = exact_place_at(page_cell, page_position(), pixel);
    vec3 drift = drift_at(p), ripple = noise(p, 0);
#if ROCK_KINDS > 0
    Around around = around_at(p);
#if ROCK_KINDS == 1
    Material m = material(numbers.x, rock_row);
    Face face = Face(surface_at(m, exact, drift), m.square);
#else
    Face face = face_at(exact, around, drift, ripple);
#endif
#ifdef CUBES
    face = tiled_face(face, exact);
#endif
#endif

#if ROCK_KINDS == 0
    Surface surface = background(p, exact, drift, ripple);
#elif defined(BURIED)
    Surface surface = Surface(vec4(face.surface.colour.rgb, 1.0), face.surface.relief);
#else
    Surface rock = rimmed(face, p, around, ripple), opaque = Surface(vec4(rock.colour.rgb, 1.0), rock.relief);
    Surface surface = mix_surfaces(background(p, exact, drift, ripple), opaque, rock.colour.a);
#endif
#if defined(BLOCKS) && !defined(CUBES) && !defined(BURIED)
    surface = with_still_tiles(surface, exact);
#endif
    colour = surface.colour;
    relief = surface.relief;

#ifdef PROPS
    int block = int(texelFetch(block_info, p.cell & cells_mask, 0).b * 255.0 + 0.5);
    Surface prop = prop_at(material(block), exact, p.cell);
    prop.colour *= min(float(block), 1.0);
    colour = prop.colour + min(colour, 1.0) * (1.0 - prop.colour.a);
    relief = mix(relief, prop.relief, prop.colour.a);
#endif
}
