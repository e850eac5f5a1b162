#version 330 core
// A cube's face. With MIXED, it is a wall that has another kind of wall beside it.
// With GLASS it is see-through, and its colour is premultiplied.

#include "lib/footprint.glsl"
#include "lib/noise.glsl"
#include "lib/projection.glsl"
#include "lib/tiles.glsl"
#include "light/map.glsl"
#include "terrain/wall.glsl"

uniform float time;

in vec3 position;
in vec2 on_face, on_quad, uv;
in vec3 broad_noise, drift, shade;
in vec4 mist;
flat in vec3 normal;
flat in vec2 outward;
flat in float slice, repeats;
flat in int number;
flat in vec4 edges;

out vec4 colour;

const vec4 EDGE_BRIGHTNESS = vec4(0.42, 0.3, 0.55, 0.42);  // in the order of `edges`
const float GRAINS = 46.0, GRAIN_SHEAR = 19.0;  // to a block
const float GRAIN_SHADE = 0.055, GRAIN_SLOPE = 0.06;
const float INTO_AIR = 0.2;  // A cube's side takes the light of the air this many blocks from it.

// Worn edges catch the light.
float edge_shade(float pixel) {
    vec4 gaps = vec4(on_quad, 1.0 - on_quad).xzyw * (1.0 / min(0.025 + 2.0 * pixel, 0.07 + pixel));
    return 1.0 + dot(max(1.0 - gaps, 0.0), edges * EDGE_BRIGHTNESS) * clamp(1.3 - 6.0 * pixel, 0.0, 1.0);
}

// Grains finer than any texture has, which keep a surface sharp from very close. Shiny ones stay smooth.
Surface with_grit(Surface surface, Place p) {
    // The lattice is sheared, so that its rows do not show. It still joins up from one cell to the next.
    vec2 at = GRAINS * p.f + GRAIN_SHEAR * vec2(p.f.y, -p.f.x);
    ivec2 first = int(GRAINS) * p.cell + int(GRAIN_SHEAR) * ivec2(p.cell.y, -p.cell.x);
    vec3 grain = noise(place_at(first, at, 0.0), 0);
    grain *= clamp(1.3 - 2.0 * GRAINS * p.pixel, 0.0, 1.0) * (1.0 - surface.relief.z);
    surface.colour.rgb *= 1.0 + GRAIN_SHADE * grain.z;
    surface.relief.xy += GRAIN_SLOPE * grain.xy;
    return surface;
}

#if defined(TILES) && !defined(WALL)
// Goes back and forth between two places in a tile, along the depth of a face.
float mirrored_between(float low, float high) {
    return mix(low, high, abs(2.0 * fract(0.5 * position.z / (high - low)) - 1.0));
}

// A tiled block's sides show the middle of its cell's tile, without any round corners. Its floors and ceilings show
// the strip of the tile that lies along them.
Surface with_tile(Surface inside, ivec2 cube, float pixel) {
    vec2 at = position.xy;
    if (outward.y != 0.0) at.y -= sign(outward.y) * mirrored_between(0.07, 0.19);
    else if (outward.x != 0.0) at.x = float(cube.x - origin.x) + mirrored_between(0.17, 0.83);
    Surface tile = tiles_at(exact_place_at(origin, at, pixel), time, ANY_TILE).surface;
    if (outward.y != 0.0) tile.relief.xy = vec2(FLAT);  // The strip's slopes would show as stripes.
#ifdef GLASS
    return tile;
#else
    return over(tile, Surface(vec4(inside.colour.rgb, 1.0), inside.relief));
#endif
}
#endif

// The light on this face, with its direction along the face's own axes.
Light light_on_face(float pixel) {
    Place p = place_at(origin, position.xy + INTO_AIR * outward, pixel);
    Light light = light_at(p.cell, p.f);
#ifndef WALL
#ifdef GLASS
    if (normal.z != 0.0) return light;
#endif
    // The light map is flat, so lights are taken to stand at the sprites' depth.
    float along_z = clamp(0.3 * (SPRITE_DEPTH - position.z), -0.5, 0.5) * light.directness;
    light.colour *= 1.0 + 0.35 * dot(outward, light.direction);
    light.direction = normal.x == 0.0 ? vec2(light.direction.x, -along_z) : vec2(along_z, light.direction.y);
    light.haze = 0.0;
#endif
    return light;
}

void main() {
    float pixel = footprint(on_quad);
    Place p = place_at(origin * ivec2(normal.x == 0.0, normal.y == 0.0), on_face, pixel);
#if defined(BLENDMAP)
    colour = vec4(blendmap_at(p).colour.rgb, 1.0);
#else
    ivec2 cube = origin + ivec2(floor(position.xy - 0.02 * outward));
    vec3 texel = vec3(uv, slice + variant_offset(number, cube));
#if defined(MIXED)
    Surface surface = wall_at(p, broad_noise, noise(p, 0), drift);
#elif defined(FIRST_PERSON)
    Surface surface = sample_slice(texel, pixel * repeats);
#else
    // This is cheaper, and as good unless the face is very slanted.
    Surface surface = Surface(texture(materials, texel), texture(reliefs, texel));
#endif
#if defined(TILES) && !defined(WALL)
    if (is_tiled(number)) surface = with_tile(surface, cube, pixel);
#endif
#if defined(FIRST_PERSON) && !defined(ART_PIXELS)
    if (exact_size(number).x == 0.0) surface = with_grit(surface, p);
#endif
#ifndef WALL
    surface.colour.rgb *= mix(1.0, edge_shade(pixel), bevel_of(number));
#endif
    surface.colour.rgb *= shade;
#ifdef GLASS
    float opacity = surface.colour.a;
#else
    float opacity = 1.0;
#endif
#ifdef LIGHT
    surface.colour.rgb = lit(surface, light_on_face(pixel), opacity);
#endif
    colour = vec4(surface.colour.rgb * (1.0 - mist.a) + mist.rgb * opacity, opacity);
#endif
}
