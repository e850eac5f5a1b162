// How liquid looks under its surface, where nothing moves. With MOLTEN it is lava.

#include "lib/material.glsl"
#include "lib/noise.glsl"
#include "light/map.glsl"
#include "liquid/cells.glsl"

const float DEEP_OPACITY = 0.48;  // the share of what shows through at the surface that is lost far under it
const float SCATTERING = 1.25;    // Clear liquid is this much brighter than rock in the same light.

// The same place on a grid that is finer by whole numbers, and then shifted.
Place finer(Place p, ivec2 times, vec2 shift) {
    vec2 f = p.f * vec2(times) + shift;
    return Place(p.cell * times + ivec2(floor(f)), fract(f), p.pixel);
}

// The hottest colour of a molten liquid.
vec3 white_hot(vec3 colour) {
    return min(colour * vec3(1.0, 1.6, 1.6) + vec3(0.2, 0.2, 0.3), 1.0);
}

// The colour of a molten liquid, from its deep colour at a heat of 0 to white hot at 1.
vec3 glowing(Pool pool, float heat) {
    vec3 colour = mix(pool.deep.rgb, pool.colour.rgb * vec3(0.78, 0.36, 0.36), smoothstep(-0.05, 0.36, heat));
    colour = mix(colour, pool.colour.rgb, smoothstep(0.3, 0.66, heat));
    return mix(colour, white_hot(pool.colour.rgb), smoothstep(0.58, 1.0, heat));
}

// Slow currents, which are hottest near the surface. Where they have cooled, a torn skin floats on them.
vec4 molten_body(Pool pool, Liquid liquid, Place p) {
    // Each noise pushes the next finer one about, which draws it out into swirls.
    vec3 wide = noise(p, 2);
    vec3 eddy = noise(finer(p, ivec2(1, 2), vec2(1.3, 2.4) * wide.xy), 1);
    vec3 ripple = noise(finer(p, ivec2(2, 4), vec2(2.6, 5.0) * wide.xy + vec2(1.0, 1.7) * eddy.xy), 0);
    float current = 0.55 * wide.z + 0.45 * eddy.z + 0.07 * ripple.z;
    float heat = 0.78 - 0.42 * sqrt(liquid.gloom) + 0.3 * current;

    // Bright threads run along the contours of the current.
    float thread = abs(2.0 * fract(2.6 * current) - 1.0);
    float melt = heat + detail_at(p) * (0.22 * thread * thread * thread - 0.06 + 0.035 * ripple.y);
    float skin = smoothstep(0.0, 0.012 + 0.3 * p.pixel, 0.4 - heat) * smoothstep(0.02, 0.2, abs(ripple.x + 0.6 * eddy.x));
    return vec4(glowing(pool, mix(melt, 0.9 * heat - 0.19 + 0.04 * ripple.y, skin)), 1.0) * pool.colour.a;
}

vec4 clear_body(Pool pool, Liquid liquid, vec3 light) {
    float gloom = liquid.gloom * (2.0 - liquid.gloom);
    float opacity = mix(pool.colour.a, 1.0, DEEP_OPACITY * gloom);
    return vec4(scattered(mix(pool.colour.rgb, pool.deep.rgb, gloom), light * SCATTERING), 1.0) * opacity;
}

// The number of a liquid's texture. That of its surface is the next.
int texture_of(Pool pool) {
    return FIRST_LIQUID + 2 * pool.id;
}

bool has_picture(int number) {
    return texelFetch(catalogue, ivec2(number, 1), 0).z > 0.0;
}

// The place at which to work a liquid out. One that has a texture keeps to that texture's own pixels.
Place place_for(Pool pool, Place exact) {
#ifdef LIQUID_PICTURES
    if (has_picture(texture_of(pool))) return exact;
#endif
    return snapped(exact);
}

// A premultiplied colour from one of a liquid's pictures, as it shows at this depth and in this light.
vec4 shown_in(Pool pool, Liquid liquid, vec4 picture, vec3 light) {
    float gloom = liquid.gloom * (2.0 - liquid.gloom);
    vec3 colour = picture.rgb / max(picture.a, 1e-3);
    colour = clamp(colour + gloom * (pool.deep.rgb - pool.colour.rgb), 0.0, 1.0);
#ifndef MOLTEN
    colour = exposed(colour, light);
#endif
    return vec4(colour, 1.0) * picture.a * mix(pool.colour.a, 1.0, DEEP_OPACITY * gloom);
}

vec4 textured_body(Pool pool, Liquid liquid, Place p, vec3 light) {
    return shown_in(pool, liquid, surface_at(material(texture_of(pool)), p, vec3(0.0)).colour, light);
}

// Premultiplied.
vec4 body_of(Pool pool, Liquid liquid, Place p, vec3 light) {
#ifdef LIQUID_PICTURES
    if (has_picture(texture_of(pool))) return textured_body(pool, liquid, p, light);
#endif
#ifdef MOLTEN
    return molten_body(pool, liquid, p);
#else
    // Faint shafts of light slant down from the surface.
    vec2 f = vec2(p.f.x + 0.25 * (float(p.cell.y & 1023) + p.f.y), 0.0);
    float shaft = noise(Place(ivec2((p.cell.x + int(f.x)) & 255, 0), fract(f), p.pixel), 0).x;
    return clear_body(pool, liquid, light * (1.0 + 0.3 * shaft * (1.0 - liquid.gloom) * detail_at(p)));
#endif
}

// For what is drawn over a canvas that has the body on it already: the same colour, seen through that body.
vec4 submerged(vec4 colour, Place p) {
    ivec2 corner = nearest_corner(p);
    Pool pool = pool_at(corner);
    Liquid liquid = liquid_in(pool, between_centres(p, corner));
    // It is tinted less than the wall behind it, so that it stays easy to see.
    liquid.gloom *= 0.3;
    vec3 light = light_at(p.cell, p.f).colour;
    vec4 body = clear_body(pool, liquid, light);
#ifdef LIQUID_PICTURES
    if (has_picture(texture_of(pool))) body = textured_body(pool, liquid, p, light);
#endif
    body *= liquid.still * mix(0.75, 1.0, pool.deep.a);
    return colour * (1.0 - body.a) + body * colour.a * (1.0 - pool.deep.a);
}
