#version 330 core
// One corner of a sprite.

#include "lib/projection.glsl"
#include "sprites/facing.glsl"

uniform float depth;
uniform usampler2D sprite_records;  // two texels for each sprite, as batch.py packs them

out vec3 position;
out vec2 texel;  // from the top left of its image
flat out vec4 window;  // its image in the atlas: left, top, width and height, in texels
flat out vec4 tint;
flat out vec4 to_image;  // a matrix that turns a direction of the world into one of the image
flat out vec2 lighting;  // 0 or 1: whether it is lit, and whether it has a normal map

const float BEVEL = 0.12;  // Blocks by which an image with no normal map is compared with itself.

void main() {
    int index = gl_VertexID >> 2;
    ivec2 place = ivec2(2 * (index % RECORDS_A_ROW), index / RECORDS_A_ROW);
    vec4 box = uintBitsToFloat(texelFetch(sprite_records, place, 0));  // its middle, width and height
    uvec4 record = texelFetch(sprite_records, place + ivec2(1, 0), 0), low = record & 0xFFFFu, high = record >> 16;
    window = vec4(low.x, high.x, low.y, high.y);
    vec4 colour = vec4((record.zzzz >> uvec4(0, 8, 16, 24)) & 0xFFu) / 255.0;
    float angle = float(low.w) * (6.2831853 / 65536.0);
    vec4 flags = vec4((high.wwww >> uvec4(0, 1, 2, 3)) & 1u);
    float flipped = flags.x, is_lit = flags.y, is_added = flags.z, has_normal = flags.w;

    vec2 corner = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1), outwards = (corner - 0.5) * box.zw;
    // The sine and cosine of 0 are not exact on every driver, and text must stay on whole pixels.
    vec2 turn = angle == 0.0 ? vec2(1.0, 0.0) : vec2(cos(angle), sin(angle));
    position = facing(vec3(box.xy + mat2(turn, -turn.y, turn.x) * outwards, depth), box.x);
    gl_Position = matrix * vec4(position, 1.0);

    texel = vec2(abs(corner.x - flipped), corner.y) * window.zw;
    // With an alpha of 0, premultiplied blending adds the colour.
    tint = vec4(colour.rgb, 1.0 - is_added) * colour.a;
    lighting = vec2(is_lit, has_normal);

    // For a normal map, the direction keeps its length. Otherwise it becomes the bevel's offset, in texels.
    vec2 size = box.zw * vec2(1.0 - 2.0 * flipped, 1.0);
    vec2 scale = has_normal > 0.0 ? sign(size) : BEVEL * window.zw / size;
    to_image = vec4(turn.x, -turn.y, turn.y, turn.x) * scale.xyxy;
}
