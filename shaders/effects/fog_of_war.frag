#version 330 core
// Black over the cells that a channel hides. With DEPTH, the depth buffer says which cell a pixel shows.

#include "lib/place.glsl"
#include "lib/unproject.glsl"

uniform sampler2D picture;         // a texel a cell. R: the channel's value. G: 1 unless that is 0
uniform sampler2D picture_relief;  // the depth buffer
uniform ivec2 fog_mask;
uniform vec4 map_bounds;  // the map's left, top, right and bottom, from the origin

const float SLACK = 0.02;  // blocks by which a position from the depth buffer may be wrong

out vec4 colour;

void main() {
    float top = map_bounds.y;  // Nothing above this is hidden.
#ifdef DEPTH
    float depth = textureLod(picture_relief, 0.5 + 0.5 * clip, 0.0).r;
    vec3 position = position_at(depth), near = position_at(0.0);
    top -= SLACK;
#ifdef FIRST_PERSON
    // The sky, the overland and the top of the map are in no cell, so they are never hidden.
    if (depth == 1.0 || position.z > WALL_DEPTH + SLACK || position.y < map_bounds.y + SLACK) top = 1e30;
    // A tunnel's floor and ceiling show if the tunnel does, so look half a block out from them.
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    position += 0.5 * normal * sign(dot(normal, near - position));
#else
    // As in the flat view, the sky and the overland belong to the cell through which they are seen.
    if (position.z > WALL_DEPTH) {
        position = mix(near, position, (WALL_DEPTH - near.z) / (position.z - near.z));
    }
#endif
#else
    vec3 position = position_at(0.5);
#endif
    // Beside and under the map, the nearest cell counts. The sky over it is never hidden.
    vec2 inside = clamp(position.xy, map_bounds.xy + 0.5, map_bounds.zw - 0.5);
    Place p = place_at(origin, inside, 1.0);
    vec2 seen = textureLod(picture, ring_uv(p.cell, p.f, fog_mask), 0.0).rg;
    // The border fades inside the cells that show, so that nothing in a hidden one can be made out.
    float shown = seen.r / max(seen.g, 0.01) * smoothstep(0.5, 1.0, seen.g);
    colour = vec4(0.0, 0.0, 0.0, (1.0 - shown) * step(top, position.y));
}
