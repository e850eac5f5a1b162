"""A platformer. The lighthouse has gone out, and a fox gathers five stars to light it again.

The arrows run and climb, and Space jumps. X digs and C builds, ahead of the fox unless Up or Down is held.
"""

from collections.abc import Iterator
from math import cos, floor, isfinite, sin
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from minegl import NO_WALL, Light, Sprite, World
from minegl.kit import TICK, Actor, Animation, Hud, Spray, Stage, load_image, run

HERE = Path(__file__).parent
ART = HERE / "art"
HALO = load_image(ART / "halo.png")

LEFT, RIGHT = "left a pad_left stick_left", "right d pad_right stick_right"
UP, DOWN = "up w pad_up stick_up", "down s pad_down stick_down"
JUMP, DIG, BUILD = "space pad_a", "x pad_x", "c pad_b"

RUN_SPEED, CLIMB_SPEED, SWIM_SPEED = 6.5, 5, 4  # In blocks a second.
GRAVITY, JUMP_HEIGHT = 42, 2.5
JUMP_SPEED = (2 * GRAVITY * JUMP_HEIGHT) ** 0.5
LATE_JUMP = 0.1  # A jump still works for this many seconds after the fox has run off an edge.
LOOK_UP = 1.8  # The camera looks this far above the fox, where there is more to see than under it.
HOURS = 10, 12, 15, 17, 18.3, 22  # The day goes on to the next of these with each star.

# What the signs in level.txt stand for. A shape is cut from the block under it, or else the one over it.
BLOCKS = {
    "#": "earth", "s": "sand", "r": "rock", "B": "stone", "x": "crate", "=": "planks", "H": "ladder",
    "|": "waterfall", "i": "lantern", "A": "apple_tree", "C": "cherry_tree", "P": "palm", "h": "cottage",
}  # fmt: skip
SHAPES = {"/": "bottom_right", "\\": "bottom_left", "_": "bottom", "F": "top_left", "7": "top_right"}
HINTS = (  # Each shows while the fox is between two columns.
    (0, 12, "Find five stars to light the lighthouse!   [Left] [Right] run   [Space] jump"),
    (42, 46, "[Up] climbs"),
    (47, 50, "[Down] + [X] digs down"),
    (68, 76, "[X] digs"),
    (92, 103, "[Down] dives"),
    (107, 112, "[C] builds with what you have dug"),
)
GROUND_ROW = 15

CRUMBS = Spray(count=10, colour="#dc9458", size=0.3)
SPARKS = Spray("spark", 24, "#ffe070", size=0.6, speed=6, spread=360, gravity=2, life=0.7, lit=False)


def make_world(signs: NDArray[np.str_]) -> World:
    blocks = [[BLOCKS.get(sign, "air") for sign in row] for row in signs]
    world = World.from_blocks(blocks, theme=HERE, ground=GROUND_ROW)
    for sign, shape in SHAPES.items():
        for x, y in cells_of(signs, sign):
            world.set_block(x, y, world.block(x, y + 1) or world.block(x, y - 1))
            world.set_shape(x, y, shape)
    for x, y in cells_of(signs, "~"):
        world.pour(x - 1, y, 3, 1, "water")  # This also fills a slope, or the cell of a star, beside it.
    add_walls(world)
    world.decorate()
    world.clear_decor(1, 14, 5, 1)  # No flowers grow in the cottage's doorway.
    return world


def add_walls(world: World) -> None:
    # The top layer of the ground has no wall, so that the sky shows past the tiles' round corners.
    solid = np.pad(world.theme.solid[world.blocks()], 1, mode="edge")
    buried = solid[1:-1, 1:-1] & solid[:-2, 1:-1] & solid[1:-1, :-2] & solid[1:-1, 2:]
    world.set_walls(0, 0, np.where(buried, world.theme.wall_id("earth"), NO_WALL))
    for around_cave in (44, 16, 16, 5), (71, 15, 10, 1):
        world.fill_walls(*around_cave, "earth")
    for cave in (45, 17, 14, 3), (58, 15, 1, 2), (71, 12, 10, 3):
        world.fill_walls(*cave, "cave")

    # The ruin has two windows, and moss is painted over its bricks.
    world.fill_walls(42, 8, 14, 8, "brick")
    for window in 46, 51:
        world.fill_walls(window, 11, 1, 2, None)
    for x, y, radius in (43, 13.5, 2.4), (49, 9.5, 2.2), (54, 11, 2.4):
        world.paint(x, y, radius, "moss", strength=0.5, hardness=0)


def cells_of(signs: NDArray[np.str_], sign: str) -> list[tuple[int, int]]:
    return [(int(x), int(y)) for y, x in np.argwhere(signs == sign)]


class Fox(Actor):
    width, height, scale, step_height = 0.6, 0.95, 2 / 0.95, 0.5
    layer, shadow, glow_colour = 2, True, "#c8b8a0"
    standing = Animation.from_strip(ART / "fox_stand.png", 4, fps=5)
    running = Animation.from_strip(ART / "fox_run.png", 8, fps=18)
    stars = earth = 0
    airborne = 0.0  # Seconds since it last had a footing.
    climbing = False

    def act(self) -> None:
        keys = self.stage.input
        across, down = keys.axis(LEFT, RIGHT), keys.axis(UP, DOWN)
        swimming = self.submerged() > 0.5
        self.vx += (across * (SWIM_SPEED if swimming else RUN_SPEED) - self.vx) * 0.25
        self.flip = across < 0 if across else self.flip
        self.climbing = self.on_ladder and (self.climbing or down != 0)
        grounded = self.vy >= 0 and self.blocked(0, 0.01)
        self.airborne = 0 if grounded or swimming or self.climbing else self.airborne + TICK

        if keys.pressed(JUMP) and self.airborne < LATE_JUMP:
            self.vy, self.airborne, self.climbing = -JUMP_SPEED, LATE_JUMP, False
            self.stage.speaker.play("jump")
        if self.climbing:
            self.climb(CLIMB_SPEED * down)
        elif swimming:
            self.vy += (SWIM_SPEED * (down or -0.4) - self.vy) * 0.08
            self.fly(drop=True)
        else:
            cut_short = self.vy < 0 and not keys.held(JUMP)
            self.fly(gravity=GRAVITY * (2 if cut_short else 1), drop=down > 0)

        ahead = -1.25 if self.flip else 1.25
        x, y = (self.x, self.y + 0.8 * down) if down else (self.x + ahead, self.y)
        if keys.pressed(DIG):
            self.dig(floor(x), floor(y))
        if keys.pressed(BUILD):
            self.build(floor(x), floor(y))
        moving = self.running if across else self.standing
        self.image = ART / "fox_jump.png" if self.airborne else moving

    def dig(self, x: int, y: int) -> None:
        world = self.stage.world
        block, above = world.block(x, y), world.block(x, y - 1)
        holds_prop = above and not world.theme.solid[above]
        if world.theme.solid[block] and isfinite(world.theme.blocks[block].hardness) and not holds_prop:
            world.set_block(x, y, "air")
            self.earth += 1
            self.stage.burst(CRUMBS, x + 0.5, y + 0.5)
            self.stage.speaker.play("dig")

    def build(self, x: int, y: int) -> None:
        world = self.stage.world
        on_map = 0 <= x < world.bounds.width and 0 <= y < world.bounds.height
        if self.earth and on_map and not world.block(x, y):
            world.set_block(x, y, "earth")
            self.earth -= 1
            self.stage.speaker.play("land")


class Crab(Actor):
    """It walks to and fro. The fox bounces off its back, and is thrown back by its claws."""

    image = Animation.from_strip(ART / "crab.png", 4)
    width, height, scale, shadow, vx = 0.8, 0.5, 2, True, -1.5

    def act(self) -> None:
        speed = self.vx
        hit = self.fly(gravity=GRAVITY)
        self.vx = -speed if hit.x or not self.blocked(speed / 2, 0.1) else speed
        for fox in self.touching(Fox):
            if fox.vy > 0:
                fox.vy = -1.3 * JUMP_SPEED
                self.stage.speaker.play("jump")
            elif not fox.airborne:
                fox.vx, fox.vy = 30 if fox.x > self.x else -30, -10
                self.stage.speaker.play("hurt")


class Star(Actor):
    image, normal = ART / "star.png", ART / "star_normals.png"

    def act(self) -> None:
        self.angle = 12 * sin(2.5 * self.age)
        for fox in self.touching(Fox):
            fox.stars += 1
            self.stage.burst(SPARKS, self.x, self.y)
            self.stage.speaker.play("prize")
            self.remove()

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield Sprite(HALO, x, y, 2.6, 2.6, tint="#ffc84090", lit=False, blend="add")
        yield from super().sprites(x, y)

    def lights(self, x: float, y: float) -> list[Light]:
        return [Light(x - 0.3, y - 0.4, radius=7, colour="#fff4dc")]


class Fireflies(Actor):
    """One actor draws them all, along the whole level. They come out at dusk."""

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        if self.stage.hour < 19:
            return
        for index in range(54):
            across = 2 * index + sin(0.5 * self.age + 5 * index)
            down = 11 + 2.5 * sin(0.2 * self.age + 11 * index**2)
            size = 0.4 + 0.25 * sin(2 * self.age + 7 * index)
            yield Sprite(HALO, across, down, size, size, tint="#e8ff80", lit=False, blend="add")


class Lighthouse(Actor):
    image, width, height, layer = ART / "lighthouse.png", 2, 9, -1
    beams = load_image(ART / "beams.png")
    shining = False

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from super().sprites(x, y)
        if self.shining:  # The beams seem to turn, because they shorten and lengthen.
            length = 2 + 34 * abs(cos(0.7 * self.age))
            yield Sprite(self.beams, x, y - 2.8, length, 4.5, tint="#ffe8a0", lit=False, blend="add")
            yield Sprite(HALO, x, y - 2.8, 6, 6, tint="#ffe8a0", lit=False, blend="add")

    def lights(self, x: float, y: float) -> list[Light]:
        return [Light(x, y - 2.8, radius=14)] if self.shining else []


class Game(Stage):
    def __init__(self) -> None:
        rows = (HERE / "level.txt").read_text("utf-8").splitlines()
        signs = np.array([list(row.ljust(len(rows[-1]))) for row in rows])
        super().__init__(make_world(signs), zoom=48)
        for sign, kind in ("@", Fox), ("k", Crab), ("*", Star), ("!", Lighthouse):
            for x, y in cells_of(signs, sign):
                self.add(kind(x + 0.5, y + 1 - kind.height / 2))
        self.add(Fireflies(0, 0))
        self.fox, self.lighthouse = self.actors(Fox)[0], self.actors(Lighthouse)[0]
        self.lookout = Actor(self.fox.x, self.fox.y - LOOK_UP)  # The camera follows this unseen point.
        self.follow(self.lookout)
        self.set_hour(HOURS[0])

    def set_hour(self, hour: float) -> None:
        """The ground is bright all through by day. At night it is dark, and the fox carries a light."""
        self.hour = hour
        self.ambient = float(np.interp(hour, (17, 21), (2, 0.6)))
        self.fox.glow = 6 if hour > 19 else 0

    def act(self) -> None:
        self.lookout.x, self.lookout.y = self.fox.x, max(self.fox.y - LOOK_UP, 7)
        self.set_hour(min(self.hour + 1.5 * TICK, HOURS[self.fox.stars]))
        if not self.lighthouse.shining and not self.actors(Star) and self.lighthouse.touching(Fox):
            self.lighthouse.shining = True
            self.speaker.play("win")

    def hint(self) -> str:
        if self.lighthouse.shining:
            return "The boats can find their way home. Well done!   [Esc] quits"
        if self.lighthouse.touching(Fox):
            return "The lamp needs all five stars"
        return next((text for first, last, text in HINTS if first <= self.fox.x < last), "")

    def draw_hud(self, hud: Hud) -> None:
        for index in range(len(HOURS) - 1):
            name = "star.png" if index < self.fox.stars else "star_empty.png"
            hud.image(ART / name, 48 + 50 * index, 46, height=48)
        hud.image(ART / "clod.png", hud.width - 104, 48, height=44)
        hud.text(str(self.fox.earth), hud.width - 70, 48, size=32, colour="white")
        if hint := self.hint():
            hud.label(hint, hud.width / 2, hud.height - 44)


if __name__ == "__main__":
    run(Game(), "The Lighthouse")
