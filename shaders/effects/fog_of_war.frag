#version 330 core
// Black over the cells that a channel hides. With DEPTH, the depth buffer says which cell a pixel shows.

#include "lib/place.glsl"
#include "lib/unproject.glsl"

uniform sampler2D picture;         // a texel a cell. R: the channel's value. G: 1 unless that is 0
uniform sampler2D picture_relief;  // the depth buffer
uniform ivec2 fog_mask;
uniform vec4 map_bounds;  // the map's left, top, right and bottom, from the origin

out vec4 colour;

void main() {
#ifdef DEPTH
    vec3 position = position_at(textureLod(picture_relief, 0.5 + 0.5 * clip, 0.0).r);
#ifdef FIRST_PERSON
    // A tunnel's floor and ceiling show if the tunnel does, so look half a block out from them.
    vec3 normal = normalize(cross(dFdx(position), dFdy(position)));
    position += 0.5 * normal * sign(dot(normal, position_at(0.0) - position));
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
    colour = vec4(0.0, 0.0, 0.0, (1.0 - shown) * step(map_bounds.y, position.y));
}
