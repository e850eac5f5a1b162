// The parts of a liquid that move: its surface and its falls. Colours are premultiplied.

#include "liquid/body.glsl"
#include "terrain/rock.glsl"

const float TURN = 6.2831853;

#ifdef MOLTEN
const float PACE = 0.25;  // of all movement, beside water's
#else
const float PACE = 1.0;
#endif

// Three waves, from -1 to 1. They repeat every 64 blocks, and do not jump when time starts again.
vec3 waves_at(Place p) {
    float x = float(p.cell.x & 63) + p.f.x;
    return sin(TURN * (x * vec3(17.0, 41.0, 97.0) / 64.0 + fract(time * PACE * vec3(0.25, -0.4, 0.55))));
}

// From 0 to 1, as `inside` passes 0. It is in blocks.
float edge(float inside, Place p) {
    return clamp(0.5 + inside / softness(p), 0.0, 1.0);
}

// The colour of foam, and of the line along the surface.
vec3 bright(Pool pool, vec3 light) {
#ifdef MOLTEN
    return white_hot(pool.colour.rgb);
#else
    return exposed(mix(pool.colour.rgb, vec3(1.0), 0.72), light * 1.5);
#endif
}

// The body, with the liquid's own picture of a surface hanging from its level.
vec4 under_picture(vec4 body, Pool pool, Liquid liquid, Place p, vec3 light) {
    Material m = animated(texture_of(pool) + 1, time);
    // Stay half a pixel in from the picture's top and bottom, so that the filter does not bring in the far side.
    float height = 1.0 / m.repeats.y, margin = 0.5 * max(p.pixel, height / max(exact_size(m.number).y, 1.0));
    Place in_picture = Place(ivec2(p.cell.x, 0), vec2(p.f.x, clamp(liquid.depth, margin, height - margin)), p.pixel);
    vec4 picture = shown_in(pool, liquid, surface_at(m, in_picture, vec3(0.0)).colour, light);
#ifdef CUBES
    picture += body * max(1.0 - picture.a / max(body.a, 1e-3), 0.0);  // No gap may open under the level top.
#endif
    return mix(picture * edge(liquid.depth, p), body, max(edge(liquid.depth - height, p), liquid.still));
}

// The body, cut off at the surface.
vec4 up_to_surface(vec4 body, Pool pool, Liquid liquid, Place p, vec3 light) {
#ifdef LIQUID_PICTURES
    if (has_picture(texture_of(pool) + 1)) return under_picture(body, pool, liquid, p, light);
#endif
    vec3 waves = waves_at(p);
    float depth = liquid.depth, away = 1.0 - liquid.still;
#ifdef FALLS
    // Where a surface has curved over into a fall, its underside has no bright edge.
    away *= 1.0 - step(0.001, pool.fall.x + pool.fall.y) * step(max(pool.depth.z, pool.depth.w), -0.51);
#endif
#ifndef CUBES
    depth += dot(waves, vec3(0.028, 0.018, 0.008)) * detail_at(p);
#endif
#ifdef ART_PIXELS
    float thickness = 1.0 / ART_PIXELS;
#else
    float thickness = 0.05 + 0.015 * waves.y;
#endif
    float line = 1.0 - edge(depth - max(thickness, p.pixel), p);
    float sheen = 1.0 - smoothstep(0.0, 0.42 + 0.08 * waves.x, depth);
#ifdef MOLTEN
    body = mix(body, vec4(pool.colour.rgb, 1.0), min(2.5 * sheen, 1.0) * away);
    body = mix(body, vec4(bright(pool, light), 1.0), (0.7 * sheen * sheen + 0.3 * line) * away);
    // Rafts of crust drift along the top.
    vec3 drift = noise(finer(Place(ivec2(p.cell.x, 0), vec2(p.f.x, 0.0), 0.0), ivec2(3), vec2(0.4 * time, 0.0)), 1);
    float raft = edge(0.2 * drift.x + 0.012 * waves.z - 0.04 - abs(depth - 0.01), p) * detail_at(p);
    body = mix(body, vec4(mix(pool.deep.rgb, pool.colour.rgb, clamp(3.0 * depth, 0.0, 0.5)), 1.0), raft * away);
#else
    float glint = 0.72 + 0.2 * waves.x * waves.z;
    body = mix(body, vec4(bright(pool, light), 1.0), max(0.24 * sheen * sheen, line * glint) * away);
#endif
    return body * mix(edge(depth, p), 1.0, liquid.still);
}

// Long streaks that run down, from -1 to 1.
float streaks_at(Place p) {
    return noise(finer(p, ivec2(11, 1), vec2(0.0, -fract(time * PACE / 400.0) * 3600.0)), 0).x;
}

// The colour of a fall, apart from its bright streaks.
vec3 between_streaks(Pool pool, vec3 light) {
#ifdef MOLTEN
    return pool.colour.rgb;
#else
    return exposed(pool.colour.rgb, light * SCATTERING);
#endif
}

// A sheet of falling liquid.
vec4 sheet(vec3 dull, vec3 shining, float strength, float streaks) {
    vec3 colour = mix(dull, shining, smoothstep(-0.3, 0.9, streaks));
#ifdef MOLTEN
    return vec4(colour * mix(vec3(1.0), vec3(0.8, 0.45, 0.4), smoothstep(0.1, 0.8, -streaks)), 1.0);
#else
    return vec4(colour, 1.0) * clamp(0.25 + 0.55 * strength + 0.22 * streaks, 0.0, 1.0);
#endif
}

// A fall is as wide as it is strong, clings to rock beside it, and foams where it lands.
vec4 with_falls(vec4 colour, Pool pool, Liquid liquid, vec2 t, Place p, vec3 light) {
    vec4 weights = weights_in(pool, t), strengths = pool.fall;
    // It keeps its width all the way down to a surface.
    strengths.zw = max(strengths.zw, strengths.xy * step(0.001, pool.gloom.zw));
    float share = dot(weights, step(0.001, strengths)), strength = dot(weights, strengths) / max(share, 1e-4);
    float streaks = streaks_at(p);
    float inside = share - mix(0.86, 0.48, strength) + 0.06 * streaks;
    float above = (1.0 - smoothstep(0.0, 0.35, liquid.depth)) * (1.0 - liquid.still);
    vec4 fall = sheet(between_streaks(pool, light), bright(pool, light), strength, streaks);
    fall *= edge(inside, p) * above;
    colour = fall + colour * (1.0 - fall.a);

#ifdef SURFACE
    // Spray is thrown up round the place where it meets a surface.
    float near = smoothstep(0.0, 0.55, share) * (1.0 - smoothstep(0.0, 0.45, abs(liquid.depth + 0.05)));
    near *= (0.5 + 0.5 * strength) * step(0.001, pool.fall.x + pool.fall.y) * step(-0.5, max(pool.depth.z, pool.depth.w));
    Place rising = finer(p, ivec2(9), vec2(0.0, fract(time * PACE / 400.0) * 4800.0));
    vec2 swirl = 0.8 * noise(finer(p, ivec2(7), vec2(0.0)), 0).xy;
    float churn = noise(finer(rising, ivec2(1), swirl), 0).x;
    float spray = smoothstep(0.1, 1.1, near * (1.0 + 0.55 * churn));
    colour = mix(colour, vec4(bright(pool, light), 1.0), 0.85 * spray * (1.0 - liquid.still));
#endif
    return colour;
}
