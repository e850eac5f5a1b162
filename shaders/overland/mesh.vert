#version 330 core
// The land as a grid of triangles, for the 3D views. Each instance is a strip from left to right.

#include "lib/fog.glsl"
#include "lib/projection.glsl"
#include "overland/daylight.glsl"
#include "overland/rock.glsl"

uniform float mesh_left;  // the first vertex, in blocks from the origin
uniform float mesh_step;  // blocks from one vertex to the next
uniform float ground;     // rows that the ground is under the origin
uniform vec2 skin_origin;  // where the origin's column meets the wall, on the skin
uniform vec2 skin_block;   // how much of the skin a block covers
uniform float focal_length;  // pixels

out vec3 at;  // along the details, up from the ground, and back from the wall
out vec2 on_skin;
out vec3 light, air;  // Its colour is multiplied by the light, and then the haze and the fog in the air are added.
out float noise;      // the Cover's
out float sideways;   // over 0 where it faces the side more than the front or the back
out float mipmap;     // of the cliff's detail
out float solidity;   // under 1 where it fades out: at its foot, or for a walker in the distance

const float UNDERCUT = 0.5;  // The foot stands this many blocks back, clear of the wall and the bedrock.
const float SKIN_LIT = 0.6;  // The skin is about this bright, for the light and the shadows that it holds.
const float EYE_ROOM = 0.5;  // The land stays this many blocks under a walker's eye.
const float FOG_SHARE = 0.75;  // Hills rise out of a walker's fog, so they take less of it.
const float DISSOLVE = 0.93;  // From this much fog on, the land gives way to the sky behind it.

void main() {
    // The first row of vertices hangs under the second, and so closes the front.
    int row = gl_InstanceID + (gl_VertexID & 1);
    at.x = mesh_left + mesh_step * float(gl_VertexID >> 1);
    at.z = mesh_step * float(max(row - 1, 0));
    vec2 uv = land_uv(origin.x, at.xz);
    Cover cover = cover_at(uv);
    at.y = row == 0 ? -cover.foot : textureLod(land_heights, uv, 0.0).r;
    // At the back the land falls away unevenly, so that it does not end in a straight line.
    float past_edge = max(at.z - LAND_ROWS + 1.2 + 1.2 * cover.noise, 0.0);
    at.y -= 1.5 * past_edge * past_edge;
#ifdef FIRST_PERSON
    // A walker stands on the cubes, which weathered rock can rise a little over.
    float away = max(distance(vec2(at.x, at.z + WALL_DEPTH), eye.xz) - 0.35, 0.0);
    at.y = min(at.y, max(ground - eye.y - EYE_ROOM + 2.0 * away * away, at.y - 1.5));
#endif
    vec3 position = vec3(at.x, ground - at.y, at.z + WALL_DEPTH);
    if (row == 0) position.z += UNDERCUT;
    gl_Position = matrix * vec4(position, 1.0);

    float nearness = 1.0 - at.z / LAND_ROWS, fog = fog_at(position);
#ifdef FIRST_PERSON
    float haze = haze_at(1.0);  // The fog adds the rest.
    solidity = (1.0 - fog) / (1.0 - DISSOLVE);
    fog *= fog * FOG_SHARE;
#else
    float haze = haze_at(nearness);
    solidity = (at.y + cover.foot) / cover.fade;
#endif
    light = (skin_light() + lamplight_at(origin, position.xy, nearness) / SKIN_LIT) * (1.0 - haze) * (1.0 - fog);
    air = mix(haze * haze_colour, fog_colour, fog);

    vec2 lean = abs(textureLod(land_slopes, uv, 0.0).xy - 0.5);
    sideways = at.z > 0.0 ? lean.x - lean.y : -1.0;
    mipmap = log2(max(gl_Position.w, 0.1) / focal_length * DETAIL_TEXELS) + 0.2;
    noise = cover.noise;
    on_skin = skin_origin + at.xz * skin_block;
    at.x += float(origin.x & (DETAIL_COLUMNS - 1));
}
