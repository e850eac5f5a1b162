"""The miner: how he walks, jumps and climbs, and how he looks."""

from collections.abc import Iterator
from math import copysign, floor, isfinite
from typing import TYPE_CHECKING

from PIL import Image

from minegl import Light
from minegl.game import effects
from minegl.game.pick import Pick
from minegl.kit import TICK, Actor, Animation, Hit, is_solid, load_image
from minegl.render import Sprite

if TYPE_CHECKING:
    from minegl.game.game import Game

WALK_SPEED, FALL_SPEED, SLIDE_SPEED, KICK_SPEED = 6.5, 22.0, 3.0, 5.0  # blocks a second
HASTE = 1.35  # times the walking speed
TIME_TO_SPEED = 0.08  # seconds
JUMP_HEIGHT, TIME_TO_PEAK = 2.45, 0.34  # blocks and seconds, with the key held
GRAVITY, JUMP_SPEED = 2 * JUMP_HEIGHT / TIME_TO_PEAK**2, 2 * JUMP_HEIGHT / TIME_TO_PEAK
HOP_GRAVITY = 1.7 * GRAVITY  # once the key is let go; a tap still clears one block
GRACE = 0.1  # seconds for which a jump still works after leaving a ledge, or waits for a landing
KICK_TIME = 0.1  # seconds for which a wall-jump overrules the keys
WALL_REACH = 0.25  # blocks; in a shaft one block wide, some wall is always this near
BRACE_TIME = 0.3  # seconds of sliding down a wall before he holds on and digs
SAFE_TIME, REEL_TIME = 1.6, 0.35  # seconds after being hurt
LAMP_RADIUS, LAMP_COLOUR = 4.5, (255, 220, 160)
FRAME = 1.6  # blocks that a picture of him spans

IDLE, WALK = Animation.from_strip("miner_idle", fps=4), Animation.from_strip("miner_walk", fps=20)


class Miner(Actor):
    stage: "Game"
    width, height, layer, front = 0.6, 0.86, 2, True
    scale = FRAME / height

    def __init__(self, x: float, y: float) -> None:
        super().__init__(x, y)
        self.pick = Pick(self)
        self.grounded = True
        self._pushing = 0
        """The side on which he is pressed against a wall, or 0."""
        self._sliding_for = 0.0
        self._left_ground = self._asked_to_jump = self._kicked = self._was_hurt = -SAFE_TIME  # ages

    def act(self) -> None:
        keys = self.stage.input
        walk, reach = keys.axis("a left", "d right"), keys.axis("w up", "s down")
        sliding = self._pushing and not self.grounded and self.vy >= 0 and not keys.held("space")
        self._sliding_for = self._sliding_for + TICK if sliding else 0.0
        if walk:
            self.flip = walk < 0
        self.pick.work(self._cell_pushed(walk, reach))

        self._walk(walk, diving=reach > 0 and self.grounded)
        self._jump()
        self._fall(braced=bool(sliding) and self.pick.swinging)
        if self.stage.progress.haste and self.stage.ticks % 4 == 0:
            self.stage.burst(effects.HASTE_TRAIL, self.x, self.y + 0.2)

    def hurt(self, from_x: float) -> None:
        if self.age - self._was_hurt >= SAFE_TIME:
            self._was_hurt = self._kicked = self.age
            self.vx, self.vy = copysign(KICK_SPEED, self.x - from_x), -JUMP_SPEED / 2
            self.stage.lose_heart()

    def _cell_pushed(self, walk: int, reach: int) -> tuple[int, int] | None:
        x, y = self.cell
        if reach < 0 or (reach > 0 and self.grounded):
            return x, y + reach
        braced = self._sliding_for > BRACE_TIME and isfinite(self.stage.hardness(x + walk, y))
        return (x + walk, y) if walk and walk == self._pushing and (self.grounded or braced) else None

    def _walk(self, walk: int, *, diving: bool) -> None:
        if self.age - self._kicked < KICK_TIME:
            return
        wanted = walk * WALK_SPEED * (HASTE if self.stage.progress.haste else 1)
        if diving:  # to the middle of the block, so that he drops into the hole
            wanted = (floor(self.x) + 0.5 - self.x) * WALK_SPEED * 2
        most = WALK_SPEED * TICK / TIME_TO_SPEED
        self.vx += min(max(wanted - self.vx, -most), most)

    def _jump(self) -> None:
        keys = self.stage.input
        if self.grounded:
            self._left_ground = self.age
        if keys.pressed("space"):
            self._asked_to_jump = self.age
        asked = self.age - self._asked_to_jump <= GRACE
        if not (asked or keys.held("space")):
            return
        if not (asked and self.age - self._left_ground <= GRACE):
            left, right = self._wall_at(-1), self._wall_at(1)
            in_shaft = self._wall_at(-1, 1 - self.width + 0.01) and self._wall_at(1, 1 - self.width + 0.01)
            climbing = (in_shaft or self._pushing) and self.vy >= 0 and not self.grounded
            if not ((left or right) and (asked or climbing)):
                return
            if not in_shaft:
                self.vx, self._kicked = KICK_SPEED * (left - right), self.age
        self.vy, self._left_ground, self._asked_to_jump = -JUMP_SPEED, -SAFE_TIME, -SAFE_TIME
        self.stage.speaker.play("jump")
        self.stage.burst(effects.DUST, self.x, self.y + self.height / 2)

    def _wall_at(self, side: int, within: float = WALL_REACH) -> bool:
        """The fence counts below the ground. Above it, it would be a ladder into the sky."""
        world = self.stage.world
        real = self.y > world.ground - 1 or 0 <= self.x + side < world.width
        return real and self.blocked(side * within)

    def _fall(self, *, braced: bool) -> None:
        gravity = HOP_GRAVITY if self.vy < 0 and not self.stage.input.held("space") else GRAVITY
        fastest = 0.0 if braced else SLIDE_SPEED if self._pushing else FALL_SPEED
        self.vy = speed = min(self.vy + gravity * TICK, fastest)
        vx, hit = self.vx, self.fly()
        slipped = self._slip_past_corner(hit)
        if slipped:
            self.vx, self.vy = vx, 0.0 if hit.y > 0 else speed
        self._pushing = 0 if slipped else hit.x
        if hit.y > 0 and not self.grounded and speed > JUMP_SPEED * 0.8:
            self.stage.speaker.play("land")
            self.stage.burst(effects.DUST, self.x, self.y + self.height / 2)
        self.grounded = hit.y > 0

    def _slip_past_corner(self, hit: Hit) -> bool:
        """If only his edge caught, and the way is open before his middle, ease him into it."""
        (x, y), world = self.cell, self.stage.world
        dropping_in = not self.grounded and self.age - self._left_ground < BRACE_TIME  # to a narrow shaft
        if hit.x and not dropping_in and not is_solid(world, x + hit.x, y):
            self.move(0, _inside(self.y, self.height) - self.y)
            self.move(hit.x * WALK_SPEED * TICK, 0)
            return True
        if hit.y < 0 and not is_solid(world, x, y - 1):
            self.move(_inside(self.x, self.width) - self.x, 0)
            return True
        return False

    def picture(self) -> Image.Image:
        if self.age - self._was_hurt < REEL_TIME:
            return load_image("miner_hurt")
        if self.pick.swinging:
            return self.pick.pose()
        if self.grounded:
            return (WALK if abs(self.vx) > 1 and not self._pushing else IDLE).at(self.age)
        return load_image("miner_jump" if self.vy < 0 else "miner_slide" if self._pushing else "miner_fall")

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield from self.pick.sprites()
        since = self.age - self._was_hurt
        self.tint = (255, 130, 120, 170) if since < SAFE_TIME and since % 0.2 < 0.1 else Actor.tint
        yield from super().sprites(x, y)
        ahead = -1 if self.flip else 1
        if self.y > self.stage.world.ground and not (self.pick.swinging or self.blocked(ahead * 0.9)):
            yield Sprite(
                load_image("beam"), x + ahead * 1.2, y - 0.44, 1.8, 0.8, flip=self.flip, lit=False, front=True
            )

    def lights(self, x: float, y: float) -> Iterator[Light]:
        if y > self.stage.world.ground:  # by day it would cost as much, and show nothing
            yield Light(x, y - 0.2, LAMP_RADIUS, LAMP_COLOUR)


def _inside(centre: float, size: float) -> float:
    """The nearest centre that keeps a box within the cell that it is in."""
    cell = floor(centre)
    return min(max(centre, cell + size / 2), cell + 1 - size / 2)
