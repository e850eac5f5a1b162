#version 330 core
// A rectangle of the flat view in upright strips, one to an instance. Each is cut off at the land's skyline,
// so that few pixels are shaded only to be clear.

#include "overland/land.glsl"

uniform vec4 bounds;        // left, bottom, right and top, in clip space
uniform float strip_width;  // in clip space
uniform int card_column;    // a column near the view
uniform vec4 to_card;       // a scale and a shift, from clip space to blocks right of that column and over the ground
uniform float blur;         // blocks by which an outline can spread

void main() {
    float left = bounds.x + strip_width * float(gl_InstanceID);
    float right = min(bounds.x + strip_width * float(gl_InstanceID + 1), bounds.z);

    ivec2 size = textureSize(land_crests, 0);
    int detail = size.x / land_columns;
    vec2 reach = vec2(left, right) * to_card.x + to_card.z + vec2(-1.0, 1.0) * (0.5 * CRAGGINESS + blur);
    ivec2 texels = ivec2(floor(reach * float(detail) + vec2(-0.5, 0.5))) + card_column * detail;
    float skyline = -1e6;
    for (int x = texels.x; x <= texels.y; x++) {
        skyline = max(skyline, texelFetch(land_crests, ivec2(x & (size.x - 1), size.y - 1), 0).r);
    }
    float top = clamp((skyline + blur - to_card.w) / to_card.y, bounds.y, bounds.w);
    gl_Position = vec4((gl_VertexID & 1) == 0 ? left : right, gl_VertexID < 2 ? bounds.y : top, 1.0, 1.0);
}
