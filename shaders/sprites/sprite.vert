#version 330 core
// One corner of a sprite.

#include "lib/projection.glsl"
#include "sprites/facing.glsl"

uniform float depth;

in vec4 in_box;      // its middle, width and height
in uvec4 in_window;  // its image in the atlas: left, top, width and height, in texels
in float in_angle;   // degrees clockwise
in vec4 in_tint;
in uvec4 in_style;   // 0 or 1: whether it is flipped, is lit, is added to the picture, and has a normal map

out vec3 position;
out vec2 texel;  // from the top left of its image
flat out vec4 window, tint;
flat out vec4 to_image;  // a matrix that turns a direction of the world into one of the image
flat out vec2 lighting;  // 0 or 1: whether it is lit, and whether it has a normal map

const float BEVEL = 0.12;  // Blocks by which an image with no normal map is compared with itself.

void main() {
    vec4 style = vec4(in_style);
    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1), outwards = (corner - 0.5) * in_box.zw;
    // The sine and cosine of 0 are not exact on every driver, and text must stay on whole pixels.
    vec2 turn = in_angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(radians(in_angle)), sin(radians(in_angle)));
    position = facing(vec3(in_box.xy + mat2(turn, -turn.y, turn.x) * outwards, depth), in_box.x);
    gl_Position = matrix * vec4(position, 1.0);

    window = vec4(in_window);
    texel = vec2(abs(corner.x - style.x), corner.y) * window.zw;
    // With an alpha of 0, premultiplied blending adds the colour.
    tint = vec4(in_tint.rgb, 1.0 - style.z) * in_tint.a;
    lighting = style.yw;

    // For a normal map, the direction keeps its length. Otherwise it becomes the bevel's offset, in texels.
    vec2 size = in_box.zw * vec2(1.0 - 2.0 * style.x, 1.0);
    vec2 scale = style.w > 0.0 ? sign(size) : BEVEL * window.zw / size;
    to_image = vec4(turn.x, -turn.y, turn.y, turn.x) * scale.xyxy;
}
