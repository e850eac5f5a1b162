"""What can hurt: stone that has been undermined, and dynamite."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, hypot, isinf, sin
from typing import TYPE_CHECKING

from PIL import Image, ImageChops

from minegl import Block, Theme
from minegl.game import effects
from minegl.game.miner import FALL_SPEED, GRAVITY, Miner
from minegl.kit import Actor, Voice, is_solid, load_image
from minegl.render import Sprite

if TYPE_CHECKING:
    from minegl.game.game import Game

SHAKE_TIME = 1.2  # seconds; a miner who keeps tunnelling is out from under in time
FUSE_TIME = 2.2  # seconds
BLAST_RADIUS = 3.2  # blocks
HARM_RADIUS = 2.7  # inside the crater, so that whoever looks clear is clear


class Boulder(Actor):
    """While it shakes it is still a block, and can be dug away. Then it falls and shatters."""

    stage: "Game"
    width, height, scale, layer, front = 0.8, 0.98, 1.1, 1, True

    def act(self) -> None:
        game, (x, y) = self.stage, self.cell
        if self.age < SHAKE_TIME:
            if game.world.block(x, y) != Block.STONE:
                self.remove()
            elif game.ticks % 7 == 0:
                game.burst(effects.TRICKLE, self.x + 0.35 * sin(game.ticks), self.y + 0.5)
            return
        if game.world.block(x, y) == Block.STONE:
            game.world.set_block(x, y, Block.AIR)
            if not (is_solid(game.world, x - 1, y - 1) or is_solid(game.world, x + 1, y - 1)):
                game.undermine(x, y - 1)  # with nothing beside it to hold on to, the next one follows
        self.vy = min(self.vy, FALL_SPEED)
        landed, victims = self.fly(GRAVITY), [miner for miner in self.touching(Miner) if miner.y > self.y]
        for miner in victims:
            miner.hurt(self.x)
        if landed or victims:
            game.speaker.play("crumble")
            game.burst(effects.debris(game.world.theme.blocks[Block.STONE].colour, 14), self.x, self.y)
            game.burst(effects.DUST, self.x, self.y + 0.4)
            self.remove()

    def picture(self) -> Image.Image:
        return _boulder_image(self.stage.world.theme)

    def sprites(self, x: float, y: float) -> Iterable[Sprite]:
        unrest = self.age / SHAKE_TIME if self.age < SHAKE_TIME else 0.0
        self.angle = 5 * unrest * sin(self.age * 37)
        return super().sprites(x + (0.025 + 0.05 * unrest) * sin(self.age * 55) * bool(unrest), y)


class Dynamite(Actor):
    stage: "Game"
    image = "dynamite"
    width, height, scale, layer, front = 0.4, 0.5, 1.25, 3, True
    glow, glow_colour = 2.5, (255, 170, 90)
    _hiss: Voice | None = None

    def act(self) -> None:
        game = self.stage
        self._hiss = self._hiss or game.speaker.play("fuse", loop=True)
        self.vy = min(self.vy, FALL_SPEED)
        if self.fly(GRAVITY, bounce=0.3).y:
            self.vx *= 0.6
        self.lit = sin(8 * self.age**2.2) < 0  # it blinks ever faster
        self.scale = Dynamite.scale * (1.0 if self.lit else 1.15)
        if game.ticks % 2:
            game.burst(effects.FUSE_SPARK, self.x + 0.08, self.y - 0.28)
        if self.age >= FUSE_TIME:
            self._explode()

    def remove(self) -> None:
        if self._hiss:
            self._hiss.stop()
        super().remove()

    def _explode(self) -> None:
        game, (middle_x, middle_y), reach = self.stage, self.cell, ceil(BLAST_RADIUS)
        self.remove()
        # From the top down, so that only the new roof is undermined.
        for y in range(middle_y - reach, middle_y + reach + 1):
            for x in range(middle_x - reach, middle_x + reach + 1):
                inside = hypot(x - middle_x, y - middle_y) <= BLAST_RADIUS
                if inside and game.world.block(x, y) != Block.AIR and not isinf(game.hardness(x, y)):
                    game.break_block(x, y, chips=3)
        for other in game.actors(Dynamite):
            if hypot(other.x - self.x, other.y - self.y) <= BLAST_RADIUS:
                other.age = max(other.age, FUSE_TIME - 0.15)
        if game.miner.alive and hypot(game.miner.x - self.x, game.miner.y - self.y) <= HARM_RADIUS:
            game.miner.hurt(self.x)
        game.add(effects.Flash(self.x, self.y, BLAST_RADIUS))
        game.speaker.play("blast")
        game.shake(0.3)


@lru_cache(maxsize=2)
def _boulder_image(theme: Theme) -> Image.Image:
    """One block's worth of the theme's own stone, cut to a boulder's shape."""
    texture, shape = theme.blocks[Block.STONE].texture, load_image("boulder")
    stone = texture.frames(texture.image)[0]
    side = min(stone.width / texture.scale, *stone.size)
    return ImageChops.multiply(stone.resize(shape.size, box=(0, 0, side, side)), shape)
