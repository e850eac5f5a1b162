#version 330 core

#include "sprites/facing.glsl"

#include "lib/projection.glsl"
uniform float depth;

in vec2 in_position;
in vec2 in_uv;
in vec4 in_tint;
in float in_lit;
in float in_middle;

out vec3 position;
out vec2 uv;
flat out vec4 tint;
flat out float takes_light;

void main() {
    position = facing(vec3(in_position, depth), in_middle);
    uv = in_uv;
    tint = vec4(in_tint.rgb * in_tint.a, in_tint.a);
    takes_light = in_lit;
    gl_Position = matrix * vec4(position, 1.0);
}
