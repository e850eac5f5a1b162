#version 330 core
// The triangles of the editor's panels. Pixels count from the top left.

uniform vec2 resolution;

in vec2 pixel;
in vec2 texel;
in vec4 colour;

out vec2 uv;
out vec4 tint;

void main() {
    uv = texel;
    tint = colour;
    gl_Position = vec4((pixel / resolution * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
