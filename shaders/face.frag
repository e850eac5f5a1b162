#version 330 core
// A cube's face: of the overland if OVERLAND is defined, or else of the map.

#include "lib/scene.glsl"
#include "lib/light.glsl"
#include "lib/material.glsl"
#include "lib/noise.glsl"

uniform vec3 daylight, haze_colour;
uniform float haze;  // a block of distance
uniform float time;

#ifdef OVERLAND
const float JOINTS = 0.26;  // how dark the lines between cubes are
#else
const float JOINTS = 0.06;
#endif

in float openness;
flat in int block;
flat in vec3 normal;
flat in vec4 edges;  // 1 where the surface turns away: at low u, high u, low v, high v

out vec4 colour;

void main() {
    // u and v are the other two axes, in order.
    vec2 uv = vec2(normal.x == 0.0 ? position.x : position.z, normal.y == 0.0 ? position.y : -position.z);
    ivec2 base = origin * ivec2(normal.x == 0.0, normal.y == 0.0);
    Place p = place_at(base, uv, footprint(uv));
#ifdef OVERLAND
    p.cell.x += normal.z == 0.0 ? 0 : 3 * int(position.z + 0.5);  // or each row would continue the last
    vec3 surface = texel(material(block), p, vec3(0.0)).rgb;
#else
    vec3 surface = texel(animated(block, time), p, vec3(0.0)).rgb;
#endif
#ifdef CLOSE
    surface *= grit(p);
#endif

    // Warm sun on top, cool shade at the sides, dark creases, and worn edges that catch the light.
    vec3 shade = normal.y < 0.0 ? vec3(1.3, 1.24, 1.1) : normal.y > 0.0 ? vec3(0.5, 0.5, 0.56)
               : normal.x < 0.0 ? vec3(0.66, 0.65, 0.66) : normal.x > 0.0 ? vec3(0.46, 0.48, 0.57)
               : vec3(0.78, 0.77, 0.82);
    vec4 gaps = vec4(p.f.x, 1.0 - p.f.x, p.f.y, 1.0 - p.f.y);
    vec4 near = clamp(1.0 - gaps / min(0.025 + 2.0 * p.pixel, 0.07 + p.pixel), 0.0, 1.0) * clamp(1.3 - 6.0 * p.pixel, 0.0, 1.0);
    vec4 worn = near * (edges * vec4(0.42, 0.3, 0.55, 0.42) - JOINTS);
    surface *= shade * (0.42 + 0.58 * openness) * (1.0 + dot(worn, vec4(1.0)));

#ifdef OVERLAND
    surface = mix(surface * daylight, haze_colour, haze * (position.z - 1.0));
#else
    surface = lit(surface, origin, position.xy + 0.35 * normal.xy);
#endif
    colour = vec4(fogged(surface, 1.0), 1.0);
}
