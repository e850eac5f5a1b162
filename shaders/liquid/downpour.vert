#version 330 core
// A square that lies wholly inside a wide fall. Many can be in sight, so only its streaks are left to pixels.

#include "lib/projection.glsl"
#include "liquid/moving.glsl"

uniform float front;

in ivec2 in_cell;

out vec3 position;
out vec3 dull, shining;
out float strength;

void main() {
    ivec2 t = ivec2(gl_VertexID & 1, gl_VertexID >> 1);
    Pool pool = pool_at(in_cell);
#ifdef LIGHT
    vec3 light = light_at(in_cell + t - 1, vec2(0.5)).colour;
#else
    vec3 light = vec3(1.0);
#endif
    dull = between_streaks(pool, light);
    shining = bright(pool, light);
    strength = pool.fall[gl_VertexID];
    position = vec3(vec2(in_cell - origin + t) - 0.5, front);
    gl_Position = matrix * vec4(position, 1.0);
}
