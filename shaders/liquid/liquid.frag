#version 330 core
// Liquid that is drawn in every frame. With ON_CANVAS, the still part of it is there already.
// SURFACE means that liquid lies in the square, MOVING that it ends there, and FALLS that some falls.

#include "lib/fog.glsl"
#include "lib/footprint.glsl"
#include "lib/projection.glsl"
#include "liquid/moving.glsl"
#include "liquid/shore.glsl"

uniform float pixel;  // blocks, in the flat view

in vec3 position;
flat in ivec2 corner;
flat in mat4 cells;
flat in vec4 shallow, deep;
flat in int liquid_id;

out vec4 colour;

// The surface from above or below, where `p` is a place in its own plane.
vec4 top_of(Pool pool, Place p, vec3 light) {
#ifdef LIQUID_PICTURES
    if (has_picture(texture_of(pool))) return textured_body(pool, Liquid(0.0, 0.0, 0.0), p, light);
#endif
    float drift = fract(time * PACE / 1200.0) * 600.0;
#ifdef MOLTEN
    Place drifting = finer(p, ivec2(1), vec2(0.3 * drift, 0.0));
    return molten_body(pool, Liquid(0.0, 0.2, 0.0), drifting) / max(pool.colour.a, 0.01);
#else
    float ripples = noise(finer(p, ivec2(5, 2), vec2(drift, 0.0)), 0).x
                  + noise(finer(p, ivec2(9, 4), vec2(-drift)), 0).y;
    float glint = smoothstep(0.2, 1.6, ripples) * detail_at(p);
    vec4 body = clear_body(pool, Liquid(0.0, 0.25, 0.0), light * (1.1 + 0.2 * ripples));
    return mix(body, vec4(bright(pool, light), 1.0), 0.06 + 0.5 * glint);
#endif
}

void main() {
    Pool pool = Pool(cells[0], cells[1], cells[2], cells[3], shallow, deep, liquid_id);
#if defined(TOP)
    Place exact = exact_place_at(ivec2(origin.x, 0), position.xz, footprint(position.xz));
#elif defined(SIDE)
    Place exact = exact_place_at(ivec2(corner.x, origin.y), position.zy, footprint(position.zy));
#elif defined(CUBES)
    Place exact = exact_place_at(origin, position.xy, footprint(position.xy));
#else
    Place exact = exact_place_at(origin, position.xy, pixel);
#endif
    Place p = place_for(pool, exact);
#if !defined(LIGHT)
    vec3 light = vec3(1.0);
#elif defined(TOP) || defined(SIDE)
    vec3 light = light_at(origin, position.xy).colour;
#else
    vec3 light = light_at(p.cell, p.f).colour;
#endif

#if defined(TOP)
    colour = top_of(pool, p, light);
#elif defined(SIDE)
    colour = sheet(between_streaks(pool, light), bright(pool, light), pool.fall.w, streaks_at(p));
#else
    pool = joined_part(pool, p);
    vec2 t = between_centres(p, corner);
    Liquid liquid = liquid_in(pool, t);
#ifdef SURFACE
    vec4 body = body_of(pool, liquid, p, light);
#else
    vec4 body = vec4(0.0);
    liquid = Liquid(-1.0, 0.0, 0.0);  // With constants, the compiler leaves out all but the fall.
#endif
    colour = body;
#if defined(SURFACE) && defined(MOVING)
    colour = up_to_surface(body, pool, liquid, p, light);
#ifdef MOLTEN
    // The air glows just above it.
    float near = dot(weights_in(pool, t), step(-0.501, pool.depth)) * smoothstep(-0.6, 0.0, liquid.depth);
    colour.rgb += 0.5 * near * near * pool.colour.rgb * (1.0 - colour.a) * (1.0 - liquid.still);
#endif
#endif
#ifdef FALLS
    colour = with_falls(colour, pool, liquid, t, p, light);
#endif
#if defined(ON_CANVAS) && defined(SURFACE)
    // Draw what, over the canvas's share, comes to the whole.
    colour *= (1.0 - liquid.still) / max(1.0 - body.a * liquid.still, 1e-3);
    colour /= max(colour.a, 1.0);
#endif
    colour *= clear_of_rock(exact);
#endif
    colour = fogged(colour, position);
}
