#version 330 core

#include "lib/projection.glsl"
#include "sprites/facing.glsl"

uniform float depth;

in vec2 in_position;  // of this corner
in vec2 in_uv;
in vec4 in_tint;
in float in_lit;
in float in_middle;  // the sprite's x
in vec4 in_window;   // its image in the atlas: left, top, right and bottom

out vec3 position;
out vec2 uv;
flat out vec4 window;
flat out vec4 tint;
flat out float takes_light;

void main() {
    position = facing(vec3(in_position, depth), in_middle);
    uv = in_uv;
    window = in_window;
    tint = vec4(in_tint.rgb * in_tint.a, in_tint.a);
    takes_light = in_lit;
    gl_Position = matrix * vec4(position, 1.0);
}
