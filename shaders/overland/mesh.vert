#version 330 core
// The land as a grid of triangles, for the 3D views. Each instance is a strip from left to right.

#include "lib/fog.glsl"
#include "lib/projection.glsl"
#include "overland/land.glsl"

uniform float mesh_left;  // the first vertex, in blocks from the origin
uniform float mesh_step;  // blocks from one vertex to the next
uniform float ground;     // rows that the ground is under the origin

out vec3 position;
out vec3 at;  // across from the origin, up from the ground, and back from the wall
out vec2 mesh_lean;  // the normal of the mesh itself, across and back, for a walker
out float fog;

const float UNDERCUT = 0.5;  // The foot stands this many blocks back, clear of the wall and the bedrock.
const float HEADROOM = 0.5;  // The land stays this many blocks under a walker's eye.

float height_at(vec2 offset) {
    return textureLod(land_heights, land_uv(origin.x, at.xz + offset), 0.0).r;
}

void main() {
    // The first row of vertices hangs under the second, and so closes the front.
    int row = gl_InstanceID + (gl_VertexID & 1);
    at.x = mesh_left + mesh_step * float(gl_VertexID >> 1);
    at.z = mesh_step * float(max(row - 1, 0));
    Cover cover = cover_at(land_uv(origin.x, at.xz));
    at.y = row == 0 ? -cover.foot : height_at(vec2(0.0));
    // At the back the land falls away unevenly, so that it does not end in a straight line.
    float past_edge = max(at.z - LAND_ROWS + 1.2 + 1.2 * cover.noise, 0.0);
    at.y -= 1.5 * past_edge * past_edge;
    mesh_lean = vec2(0.0);
#ifdef FIRST_PERSON
    vec2 across = vec2(mesh_step, 0.0), back = across.yx;
    vec2 fall = vec2(height_at(-across) - height_at(across), height_at(-back) - height_at(back));
    mesh_lean = normalize(vec3(fall, 2.0 * mesh_step)).xy;
    // A walker stands on the cubes, which weathered rock can rise a little over.
    float away = max(distance(vec2(at.x, at.z + WALL_DEPTH), eye.xz) - 0.35, 0.0);
    at.y = min(at.y, max(ground - eye.y - HEADROOM + 2.0 * away * away, at.y - 1.5));
#endif
    position = vec3(at.x, ground - at.y, at.z + WALL_DEPTH);
    if (row == 0) position.z += UNDERCUT;
    fog = fog_at(position);
    gl_Position = matrix * vec4(position, 1.0);
}
