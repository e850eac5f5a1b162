// The image of a piece of decor. world/decor.py says what its numbers mean.

#include "lib/surface.glsl"

uniform sampler2D picture, picture_relief;  // the atlas

flat in ivec2 piece_cell;
flat in vec4 box;
flat in vec4 window;  // the texels at the box's left, top, right and bottom
flat in vec2 ends, drop;
flat in ivec3 kind;   // its place, its style, and the block that it shows on if it is in the rock

const float TAPER = 0.45;  // blocks over which trim thins out at an end

// Where to read trim, so that it thins out at its ends. `droop` bends it round a rounded corner.
vec2 along_trim(vec2 at, float droop) {
    bool upright = kind.x == PLACE_SIDE;
    // x runs along the rock's edge and y across it. `inward` is the way into the rock.
    vec2 turned = upright ? at.yx : at;
    float inward = kind.x == PLACE_FLOOR || (upright && window.x > window.z) ? 1.0 : -1.0;
    vec2 to_ends = vec2(turned.x, 1.0 - turned.x);
    vec2 bends = max(1.0 - 2.0 * to_ends, 0.0) * step(1.5, ends);
    vec2 tapers = max(sqrt(clamp(to_ends / TAPER, 1e-4, 1.0)), 1.0 - min(ends, 1.0));
    float edge = max(inward, 0.0), bend = max(bends.x, bends.y);
    turned.y = edge + (turned.y - edge - inward * droop * bend * bend) / min(tapers.x, tapers.y);
    return upright ? turned.yx : turned;
}

// `at` is in blocks from the corner of the piece's cell. The colour is premultiplied.
Surface piece_at(vec2 at, float pixel, float droop) {
    vec2 share = ((kind.y == STYLE_TRIM ? along_trim(at, droop) : at) - box.xy) / box.zw;
    vec2 texels = window.zw - window.xy, inside = clamp(share, 0.0, 1.0);
    vec2 uv = (window.xy + texels * inside) / vec2(textureSize(picture, 0));
    float mipmap = log2(pixel * abs(texels.x) / box.z) - 0.3;
    Surface surface = Surface(textureLod(picture, uv, mipmap), textureLod(picture_relief, uv, mipmap));
    surface.colour *= float(share == inside);
    surface.relief.x = FLAT + (surface.relief.x - FLAT) * sign(texels.x);
    return surface;
}
