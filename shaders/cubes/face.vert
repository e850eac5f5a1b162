#version 330 core
// The exposed faces of cubes: of a walker's walls with WALL, and otherwise of the map.
// All that changes slowly over a face is worked out here.

#include "lib/fog.glsl"
#include "lib/material.glsl"
#include "lib/noise.glsl"
#include "lib/projection.glsl"

uniform vec3 section;  // its corner, from the origin
uniform float time;

// x, y and z in the section; and how open the corner is, from 0 to 3, plus LOWERED.
in ivec4 in_corner;
// The material; the side, as twice its axis, plus 1 to face along it, plus LEANS for a slope; u;
// and four bits of `edges`, then v.
in uvec4 in_face;

out vec3 position;
out vec2 on_face;  // blocks from the origin, along the face's two axes
out vec2 on_quad;  // the same, from the quad's corner
out vec2 uv;
out vec3 broad_noise, drift, shade;
out vec4 mist;  // the fog, premultiplied
flat out vec3 normal;   // along an axis; a slope is textured as a floor or a ceiling is
flat out vec2 outward;  // the way that it really faces in the map
flat out float slice, repeats;
flat out int number;    // of the material
flat out vec4 edges;    // 1 where the surface turns away: at low u, high u, low v and high v

const float CREASE = 0.58;  // how dark a corner is that is closed in all round

void main() {
    ivec4 face = ivec4(in_face);
    normal = vec3(equal(ivec3(0, 1, 2), face.yyy % LEANS >> 1)) * float(2 * (face.y & 1) - 1);
    outward = face.y < LEANS ? normal.xy : normalize(vec2(face.y < 2 * LEANS ? -1.0 : 1.0, normal.y));
    position = section + vec3(in_corner.xyz) + vec3(0.0, in_corner.w < LOWERED ? 0.0 : 0.5, 0.0);
    edges = vec4((face.wwww >> ivec4(0, 1, 2, 3)) & 1);
    on_quad = vec2(face.z, face.w >> 4);
    on_face = vec2(normal.x == 0.0 ? position.x : position.z, normal.y == 0.0 ? position.y : -position.z);
    ivec2 base = origin * ivec2(normal.x == 0.0, normal.y == 0.0);

    broad_noise = drift = vec3(0.0);
#ifdef WALL
    Material m = material(FIRST_WALL + face.x - 1);
    broad_noise = drift_at(place_at(origin, position.xy, 0.0));
    // The shift keeps a walker's two walls from mirroring each other.
    drift = broad_noise + (normal.z > 0.0 ? vec3(3.3, 2.1, 0.0) : vec3(0.0));
    drift *= wall_distortion();
    position.z += normal.z * WALL_INSET;
    shade = vec3(1.05);
#else
    Material m = animated(face.x, time);
    // Floors are brightest and ceilings darkest, so that cubes keep their shape in any light.
    shade = vec3(mix(outward.y < 0.0 ? 0.92 : 0.55, outward.x < 0.0 ? 0.72 : 0.64, outward.x * outward.x));
#ifdef GLASS
    if (normal.z != 0.0) shade = vec3(1.0);  // Its front matches the rock's, which is on the canvas.
#endif
#endif
    shade *= 1.0 - CREASE * (1.0 - float(in_corner.w % LOWERED) / 3.0);
#ifndef MIXED
    shade *= mottle(m, drift);
#endif
    uv = texture_uv(m, base, on_face, drift);
    slice = m.slice;
    number = m.number;
    repeats = m.repeats.x;
    mist = vec4(fog_colour, 1.0) * fog_at(position);
    gl_Position = matrix * vec4(position, 1.0);
}
