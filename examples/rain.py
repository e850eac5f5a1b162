"""Rain that stops at roofs, as an effect of a game's own."""

from minegl import ColourGrade, Effect, World
from minegl.kit import Stage, run

RAIN = """
uniform float amount;  // from 0 to 1

float chance(vec2 seed) {
    return fract(sin(dot(mod(seed, 512.0), vec2(12.9898, 78.233))) * 4375.85);
}

vec4 effect(vec2 pixel) {
    // Rain falls in thin lanes. Each lane has its own speed, and a drop in some of its stretches.
    vec2 here = position_at(pixel);
    float across = (here.x + 0.08 * here.y) * 12.0, lane = floor(across);
    float along = (here.y - time * (14.0 + 8.0 * chance(vec2(lane)))) / 3.0 + 7.0 * chance(vec2(lane, 1.0));
    float drop = step(chance(vec2(lane, floor(along))), amount) * smoothstep(0.72, 1.0, fract(along));
    drop *= (1.0 - abs(2.0 * fract(across) - 1.0)) * open_sky_at(pixel);
    return mix(picture_at(pixel), vec4(light_at(pixel) * vec3(0.85, 0.92, 1.0), 1.0), 0.7 * drop);
}
"""

world = World.generate(seed=7)
world.fill(68, 0, 5, 9, "air")
world.fill(58, 3, 10, 4, "air")
stage = Stage(world, zoom=48)
stage.look_at(64, 1)
stage.effects = [ColourGrade(brightness=0.75, saturation=0.6, tint="#dfe8ff"), Effect(RAIN, amount=0.4)]

if __name__ == "__main__":
    run(stage)
