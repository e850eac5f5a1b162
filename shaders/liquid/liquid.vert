#version 330 core
// A square of liquid. It faces the viewer and is centred on a corner of the grid, unless it is the TOP of
// a cell's liquid, or one SIDE of a fall. Those two reach from `front` to the wall.

#include "lib/fog.glsl"
#include "lib/projection.glsl"
#include "liquid/cells.glsl"

uniform float front;

in ivec2 in_cell;

out vec3 position;
flat out ivec2 corner;
flat out mat4 cells;
flat out vec4 shallow, deep;
flat out int liquid_id;

void main() {
    vec2 t = vec2(gl_VertexID & 1, gl_VertexID >> 1), from_origin = vec2(in_cell - origin);
    corner = in_cell;
#if defined(TOP)
    // Each end meets the surface that is drawn on the front.
    Pool pool = pool_at(in_cell + ivec2(t.x, 0));
    float top = 0.5 - liquid_in(pool, vec2(0.5, 0.999)).depth;
    position = vec3(from_origin + vec2(t.x, min(top, 0.99)), mix(front, 1.0, t.y));
#elif defined(SIDE)
    Pool pool = pool_at(in_cell);
    float x = 0.5 + (eye.x < from_origin.x + 0.5 ? -0.4 : 0.4) * pool.fall.w;
    position = vec3(from_origin + vec2(x, t.y), mix(front, 1.0, t.x));
#else
    Pool pool = pool_at(in_cell);
    position = vec3(from_origin + t - 0.5, front);
#endif
    cells = mat4(pool.open, pool.depth, pool.fall, pool.gloom);
    shallow = pool.colour;
    deep = pool.deep;
    liquid_id = pool.id;
    gl_Position = matrix * vec4(position, 1.0);
}
