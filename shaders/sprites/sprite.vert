#version 330 core
// One corner of a sprite.

#include "lib/projection.glsl"
#include "sprites/facing.glsl"

uniform float depth;

in vec4 in_box;     // its middle, width and height
in vec3 in_style;   // degrees clockwise, 1 if it is flipped, and 1 if it is lit
in vec4 in_window;  // its image in the atlas: left, top, right and bottom
in vec4 in_tint;

out vec3 position;
out vec2 uv;
flat out vec4 window;
flat out vec4 tint;
flat out float takes_light;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1), outwards = (corner - 0.5) * in_box.zw;
    // The sine and cosine of 0 are not exact on every driver, and text must stay on whole pixels.
    vec2 turn = in_style.x == 0.0 ? vec2(1.0, 0.0) : vec2(cos(radians(in_style.x)), sin(radians(in_style.x)));
    position = facing(vec3(in_box.xy + mat2(turn, -turn.y, turn.x) * outwards, depth), in_box.x);
    uv = mix(in_window.xy, in_window.zw, vec2(in_style.y > 0.0 ? 1.0 - corner.x : corner.x, corner.y));
    window = in_window;
    tint = vec4(in_tint.rgb * in_tint.a, in_tint.a);
    takes_light = min(in_style.z, 1.0);
    gl_Position = matrix * vec4(position, 1.0);
}
