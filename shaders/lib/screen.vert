#version 330 core
// A rectangle of the viewport, as a strip of four vertices with no buffer, as far away as can be.

uniform vec4 bounds;  // left, bottom, right, top, in clip space

out vec2 clip;

void main() {
    clip = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
    gl_Position = vec4(clip, 1.0, 1.0);
}
