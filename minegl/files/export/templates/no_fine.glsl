// No cell of this export is painted more finely than a block.
const float fine_scale = 1.0;

vec4 fine_plane(ivec2 cell, vec2 f, int plane) {
    return vec4(0.0);
}
