// For vertex shaders: a piece of decor, which they hand on to decor/piece.glsl.

in ivec2 in_cell;
in vec4 in_box;
in vec4 in_window;
in vec2 in_kind;
in vec2 in_ends;
in vec2 in_drop;
in vec3 in_traits;  // the block that it shows on, how far it falls, and its luck

flat out ivec2 piece_cell;
flat out vec4 box, window;
flat out vec2 ends, drop;
flat out ivec3 kind;

vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

void hand_on_piece() {
    piece_cell = in_cell;
    box = in_box;
    window = in_window;
    ends = in_ends;
    drop = in_drop;
    kind = ivec3(in_kind, in_traits.x);
}
