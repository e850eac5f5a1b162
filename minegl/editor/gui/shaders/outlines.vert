#version 330 core
// The lines that stand for blocks while the editor shows the walls behind them.

uniform mat4 transform;  // From blocks to clip space.

in vec2 point;

void main() {
    gl_Position = transform * vec4(point, 0.0, 1.0);
}
