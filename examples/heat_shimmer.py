"""Hot air that shimmers over lava, as an effect of a game's own."""

from minegl import Bloom, Effect, World
from minegl.kit import Stage, run

SHIMMER = """
uniform float strength;  // blocks by which the picture sways

const int LAVA = 2;

vec4 effect(vec2 pixel) {
    vec2 here = position_at(pixel);
    float block = 64.0 / (position_at(vec2(64.0)).x - position_at(vec2(0.0)).x);  // pixels
    // The air is the hotter, the nearer the lava under it is.
    float heat = 0.0;
    for (float down = 4.0; down >= 0.0; down--) {
        vec2 below = pixel + vec2(0.0, down * block);
        if (liquid_at(below) == LAVA) heat = 1.0 - max(down - fract(here.y), 0.0) / 4.0;
    }
    vec2 sway = sin(vec2(here.y * 9.0 + time * 5.0, here.x * 7.0 + here.y * 4.0 + time * 6.0));
    return picture_at(pixel + sway * heat * strength * block);
}
"""

world = World.generate(seed=7)
world.fill(52, 40, 24, 10, "air")
world.fill(50, 47, 28, 4, "stone")
world.fill(52, 47, 24, 3, "air")
world.decorate(50, 38, 28, 14)
world.pour(52, 47, 24, 3, "lava")
stage = Stage(world, zoom=48)
stage.look_at(64, 45)
stage.effects = [Effect(SHIMMER, strength=0.05), Bloom()]

if __name__ == "__main__":
    run(stage)
