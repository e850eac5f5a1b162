#version 330 core
// An upright quad for each piece of decor that is drawn in every frame. This is where drips and dust move.

#include "decor/instance.glsl"
#include "lib/projection.glsl"
#include "sprites/facing.glsl"

uniform float time;

in float in_depth;

out vec3 position;
out vec2 in_piece;  // blocks from the corner of its cell, before it moves
out vec2 on_map;    // from the origin
flat out float opacity;

const float TURN = 6.2831853;
const float GRAVITY = 22.0;  // blocks a second, each second
const float SWELLING = 1.6;  // seconds that a drop hangs before it falls

// Seconds into a cycle of about this length. Whole cycles fit in TIME_SPAN, so nothing jumps when time wraps.
float cycle(float seconds, float luck) {
    float period = TIME_SPAN / floor(TIME_SPAN / seconds);
    return fract(time / period + 7.0 * luck) * period;
}

void main() {
    hand_on_piece();
#ifdef FIRST_PERSON
    ends = max(ends, 1.0);  // Each cell of trim turns by itself, so each is a clump with two ends.
#endif
    float fall = in_traits.y, luck = in_traits.z;
    vec2 moved = vec2(0.0);
    opacity = 1.0;
    if (kind.y == STYLE_DRIP) {
        float age = cycle(3.0 + 3.0 * luck, luck), falling = max(age - SWELLING, 0.0);
        moved.y = in_box.w * (0.6 * min(age / SWELLING, 1.0) - 0.6) + 0.5 * GRAVITY * falling * falling;
        opacity = min(age / SWELLING, 1.0) * step(moved.y + in_box.y + in_box.w, fall);
    } else if (kind.y == STYLE_DRIFT) {
        float seconds = 9.0 + 7.0 * luck, angle = TURN * cycle(seconds, luck) / seconds;
        moved = vec2(0.45 * sin(angle + 40.0 * luck), 0.1 * angle - 0.3 + 0.08 * sin(3.0 * angle));
        opacity = 0.5 - 0.5 * cos(angle);
    }
    in_piece = in_box.xy + in_box.zw * quad_corner();
    vec2 corner = vec2(in_cell - origin) + moved;
    on_map = corner + in_piece + vec2(0.0, mix(in_drop.x, in_drop.y, in_piece.x));
    position = vec3(on_map, in_depth);
    // What is flat against the wall, or grows out of a side, does not turn.
    if (in_depth < 0.9 && kind.x != PLACE_SIDE) position = facing(position, corner.x + in_box.x + 0.5 * in_box.z);
    gl_Position = matrix * vec4(position, 1.0);
}
