#version 330 core
// A rectangle of the map at one depth, as a strip of four vertices with no buffer.

#include "lib/projection.glsl"
uniform vec4 bounds;  // left, top, right, bottom, from the origin
uniform float depth;

out vec3 position;

void main() {
    position = vec3(mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1)), depth);
    gl_Position = matrix * vec4(position, 1.0);
}
