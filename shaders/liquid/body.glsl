// How liquid looks under its surface, where nothing moves. With MOLTEN it is lava.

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

// Plates, about a block wide. Gives the distance to the nearest crack, a number from 0 to 1 for the plate,
// and how far the place is above the plate's middle.
vec3 plate_at(Place p) {
    vec2 nearest = vec2(9.0);
    vec2 plate = vec2(0.0);
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            vec3 chance = hash(p.cell + ivec2(x, y)) / 255.0;
            vec2 offset = vec2(x, y) + chance.xy - p.f;
            float square = dot(offset, offset);
            plate = square < nearest.x ? vec2(chance.z, offset.y) : plate;
            nearest = vec2(min(nearest.x, square), clamp(square, nearest.x, nearest.y));
        }
    }
    return vec3(sqrt(nearest.y) - sqrt(nearest.x), plate);
}

// Crust forms in patches, and more of it far from the surface.
vec4 molten_body(Pool pool, Liquid liquid, Place p) {
    vec3 wide = noise(p, 2), ripple = noise(finer(p, ivec2(2), vec2(0.0)), 0);
    vec3 plate = plate_at(finer(p, ivec2(1, 2), 0.13 * ripple.xy + 0.5 * wide.xy));
    float cool = clamp(0.26 + 0.72 * sqrt(liquid.gloom) + 0.34 * wide.z, 0.0, 1.0);
    vec3 melt = mix(white_hot(pool.colour.rgb), pool.colour.rgb, smoothstep(-0.15, 0.6, cool + 0.1 * ripple.z));
    melt = mix(melt, pool.colour.rgb * vec3(0.8, 0.42, 0.4), smoothstep(0.0, 0.4, plate.x) * cool);

    float crack = mix(0.75, 0.03, smoothstep(0.3, 0.95, cool + 0.35 * (plate.y - 0.5)));
    float crust = smoothstep(crack, crack + 0.05 + 3.0 * p.pixel, plate.x) * smoothstep(0.3, 0.45, cool);
    vec3 cold = pool.deep.rgb * (1.0 + 0.7 * plate.z + 0.3 * ripple.z);
    vec3 rock = mix(pool.colour.rgb * vec3(0.62, 0.26, 0.3), cold, smoothstep(crack, crack + 0.25, plate.x));
    return vec4(mix(melt, rock, crust), 1.0) * pool.colour.a;
}

vec4 clear_body(Pool pool, Liquid liquid, vec3 light) {
    float gloom = liquid.gloom * (2.0 - liquid.gloom);
    float opacity = mix(pool.colour.a, 1.0, DEEP_OPACITY * gloom);
    return vec4(exposed(mix(pool.colour.rgb, pool.deep.rgb, gloom), light * SCATTERING), 1.0) * opacity;
}

// Premultiplied.
vec4 body_of(Pool pool, Liquid liquid, Place p, vec3 light) {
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
    vec4 body = clear_body(pool, liquid, light_at(p.cell, p.f).colour) * liquid.still;
    body *= mix(0.75, 1.0, pool.deep.a);
    return colour * (1.0 - body.a) + body * colour.a * (1.0 - pool.deep.a);
}
