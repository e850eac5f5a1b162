#version 330 core
// The whole viewport, as a strip of four vertices with no buffer.

out vec2 minegl_clip;

void main() {
    minegl_clip = 2.0 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1.0;
    gl_Position = vec4(minegl_clip, 0.0, 1.0);
}
