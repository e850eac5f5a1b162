#version 330 core
// The exposed faces of cubes: of the overland if OVERLAND is defined, of a walker's walls if WALL is,
// and otherwise of the map. All that changes slowly over a face is worked out here.

#include "lib/fog.glsl"
#include "light/map.glsl"
#include "lib/material.glsl"
#include "lib/noise.glsl"

#include "lib/projection.glsl"
uniform vec3 section;  // its corner, from the origin
uniform vec3 daylight, haze_colour;
uniform float haze;  // a block of distance
uniform float overlap;  // blocks
uniform float time;

in ivec4 in_corner;  // x, y, z in the section, and how open the corner is, from 0 to 3
// Material; side, as 2 * its axis, plus 1 to face along it; u in the quad; and bits for `edges` and v.
in uvec4 in_face;

out vec2 surface;  // blocks from the origin, along the face's two axes
out vec2 inside;   // the same, from the quad's corner
out vec2 uv;
out vec3 drift, shade, light_share;
out vec4 veil;  // premultiplied haze and fog
flat out float layer, repeats;
flat out float joints;  // how dark the lines between cubes are
flat out vec4 edges;  // 1 where the surface turns away: at low u, high u, low v, high v

void main() {
    vec4 corner = vec4(in_corner);
    ivec4 face = ivec4(in_face);
    vec3 normal = vec3(equal(ivec3(0, 1, 2), face.yyy >> 1)) * float(2 * (face.y & 1) - 1);
    vec3 position = section + corner.xyz;
    edges = vec4((face.wwww >> ivec4(0, 1, 2, 3)) & 1);
    inside = vec2(abs(float(face.z) - 0.001), face.w >> 4);
    surface = vec2(normal.x == 0.0 ? position.x : position.z, normal.y == 0.0 ? position.y : -position.z);
    ivec2 base = origin * ivec2(normal.x == 0.0, normal.y == 0.0);

    // Warm sun on top, cool shade at the sides, and dark creases.
    shade = normal.y < 0.0 ? vec3(1.3, 1.24, 1.1) : normal.y > 0.0 ? vec3(0.5, 0.5, 0.56)
          : normal.x < 0.0 ? vec3(0.7, 0.69, 0.69) : normal.x > 0.0 ? vec3(0.52, 0.54, 0.62)
          : vec3(0.78, 0.77, 0.82);
    drift = vec3(0.0);
    veil = vec4(0.0);
    joints = 0.06;
#if defined(OVERLAND)
    Material m = material(face.x);
    base.x += normal.z == 0.0 ? 0 : 3 * int(position.z + 0.5);  // or each row would continue the last
    // Where quads of different lengths meet, each overlaps the next by a hair, or cracks would open.
    position += (inside.y - 0.5) * overlap * (normal.y == 0.0 ? vec3(0.0, 2.0, 0.0) : vec3(0.0, 0.0, -8.0));
    joints = normal.y == 0.0 ? 0.26 : 0.1;
    shade *= daylight;
    light_share = vec3(1.0);
    veil = vec4(haze_colour, 1.0) * haze * (position.z - 1.0);
    // Under the ground it is a cliff behind the map, and must look as far back as a wall does.
    float cliff = clamp(corner.y, 0.0, 1.0);
    shade *= 1.0 - 0.52 * cliff;
    veil = mix(veil, vec4(haze_colour, 1.0), 0.1 * cliff);
    joints *= step(corner.y, 0.5);
#elif defined(WALL)
    Material m = material(FIRST_WALL + face.x - 1);
    drift = drift_at(place_at(origin, position.xy, 0.0)) * flow_of(sharpness);
    position.z += normal.z * WALL_INSET;
    shade = vec3(1.15);
    light_share = light_at(origin, position.xy);
#else
    Material m = animated(face.x, time);
    light_share = light_at(origin, position.xy + 0.35 * normal.xy);
#endif
    shade *= 0.42 + 0.58 * corner.w / 3.0;
#ifndef MIXED
    shade *= mottle(m, drift);
#endif
    uv = texture_at(m, base, surface, drift);
    layer = m.layer;
    repeats = m.repeats.x;
    veil = mix(veil, vec4(fog_colour, 1.0), fog_at(position));
    gl_Position = matrix * vec4(position, 1.0);
}
