"""The rooms in which the runes lie. Taking a rune shuts its room, and the miner must hold out inside."""

from collections.abc import Iterator
from math import ceil
from textwrap import dedent

from minegl import Block, Rect, Sprite, World
from minegl.game import effects
from minegl.game.beetle import Beetle
from minegl.game.mine import MineActor
from minegl.game.miner import Miner
from minegl.kit import TICK_RATE, load_image

# In a room's plan, R is the rune, and a space leaves its cell as it is.
SHELL = {"c": "clay", "S": "stone", "=": "timber", "#": "brick", "g": "gneiss"}
CONTENTS = {"$": "gold", "*": "crystal", "-": "platform", "I": "column", "|": "post", "L": "lantern"}
BLOCKS = SHELL | CONTENTS | {"T": "torch", ".": "air", "R": "air"}
ROOM = Rect(-8, -6, 17, 8)  # Every plan fits these cells, counted from its rune.
DRAIN_TIME = 2.0  # Seconds.


class Trial(MineActor):
    """It stands where the rune was. It follows only its own age, so that it goes on after a save."""

    image, lit, glow, glow_colour = "rune", False, 7, effects.MYSTERIOUS
    plan: str
    wall = ""
    """The wall behind the room, if it is not the zone's own."""
    warning: str
    seconds: float

    @classmethod
    def build(cls, world: World, x: int, y: int) -> None:
        """Make the room round a rune."""
        for column, row, sign in cls._cells(x, y):
            world.set_block(column, row, BLOCKS[sign])
            world.pour(column, row, 1, 1, None)
            if cls.wall:
                world.set_wall(column, row, cls.wall)
        world.decorate(*ROOM.moved(x, y))

    @classmethod
    def _cells(cls, x: int, y: int) -> Iterator[tuple[int, int, str]]:
        lines = dedent(cls.plan).strip("\n").splitlines()
        for row, line in enumerate(lines, y + ROOM.bottom - len(lines)):
            yield from ((column, row, sign) for column, sign in enumerate(line, x + ROOM.x) if sign != " ")

    def begin(self, miner: Miner) -> None:
        """Close the holes by which he came in."""
        mine = self.stage
        for x, y, sign in self._cells(*self.cell):
            if sign in SHELL and mine.world.block(x, y) != mine.world.theme.block_id(SHELL[sign]):
                mine.world.set_block(x, y, SHELL[sign])
                mine.burst(effects.DUST, x + 0.5, y + 0.5)
        if miner.blocked():
            miner.teleport(self.x, self.y)
        miner.rope.tie(*self.cell)
        mine.announce(self.warning)
        mine.speaker.play("rumble")
        mine.shake(0.4)

    def act(self) -> None:
        if self.age < self.seconds and self.stage.progress.hearts:
            self.run()
        else:
            self.end()

    def run(self) -> None:
        """One tick of the danger."""

    def end(self) -> None:
        self.remove()
        self.stage.world.pour(*ROOM.moved(*self.cell), None)
        self.stage.claim_rune(*self.cell)

    def beat(self, seconds: float) -> int:
        """1, 2, 3 and so on, each for the one tick that ends so many of these seconds. Otherwise 0."""
        count, ticks = divmod(round(self.age * TICK_RATE), round(seconds * TICK_RATE))
        return 0 if ticks else count

    def draining(self) -> bool:
        """In the last seconds, take the liquid away from the top down. Returns whether they have come."""
        share = 1 - (self.seconds - self.age) / DRAIN_TIME
        if share > 0:
            x, y, width, height = ROOM.moved(*self.cell)
            self.stage.world.pour(x, y, width, ceil(share * height), None)
        return share > 0


class Nest(Trial):
    warning, seconds = "A nest! Jump on them", 10.0
    plan = """
            ccccccccc
          ccc.......ccc
        ccc...........ccc
        c...............c
        c$.............$c
        c$......R......$c
        ccccccccccccccccc
    """

    def run(self) -> None:
        if beat := self.beat(2.5):
            beetle = self.stage.add(Beetle(self.x + 5.5 * (-1) ** beat, self.y))
            self.stage.burst(effects.SMOKE, beetle.x, beetle.y)

    def end(self) -> None:
        for beetle in self.stage.overlapping(self.box._replace(width=ROOM.width, height=ROOM.height), Beetle):
            beetle.defeat()
        super().end()


class CaveIn(Trial):
    warning, seconds, wall = "The roof is giving way!", 9.0, "plank"
    plan = """
           $$$$$$$$$$$
        ===SSSSSSSSSSS===
        =L|...........|L=
        =.|...........|.=
        =.|.....R.....|.=
        =================
    """
    ORDER = 0, 3, -2, 1, -4, 5, -1, 4, -5, 2, -3  # The columns in which the stones fall.

    def run(self) -> None:
        if 0 < (beat := self.beat(0.5)) <= len(self.ORDER):
            x, y = self.cell
            self.stage.undermine(x + self.ORDER[beat - 1], y - 3)
            self.stage.shake(0.1)


class Flood(Trial):
    warning, seconds, wall = "A flood! Swim for the dome", 18.0, "brick"
    plan = """
              #####
            ###.L.###
        #####$.....$#####
        #...............#
        #..I.........I..#
        #..I.........I..#
        #..I....R....I..#
        #################
    """

    def run(self) -> None:
        if not self.draining() and self.beat(0.15):
            x, y = self.cell
            for spout in (x - 6, x + 6):
                self.stage.world.pour(spout, y - 3, 1, 1, "water")


class Geode(Trial):
    warning, seconds = "The crystals are growing! Keep moving", 10.0
    plan = """
            ggggggggg
          ggg**...**ggg
        ggg**.......**ggg
        g**...........**g
        g*.............*g
        g*......R......*g
        ggggggggggggggggg
    """

    def run(self) -> None:
        if self.beat(0.7) and self.age < self.seconds - Shard.WARNING_TIME:
            for miner in self.stage.actors(Miner):
                x, y = self.stage.landing(*miner.cell)
                self.stage.add(Shard(x + 0.5, y + 0.5))

    def end(self) -> None:
        self.stage.world.fill(self.cell[0] - 1, self.cell[1] - 1, 3, 2, Block.AIR)  # The camp needs room.
        super().end()


class Shard(MineActor):
    """It glitters in a cell, and then a crystal shoots up there."""

    width = height = 0.7
    WARNING_TIME = 0.9  # Seconds.

    def act(self) -> None:
        mine = self.stage
        mine.burst(effects.GLINT, self.x, self.y + 0.4)
        if self.age >= self.WARNING_TIME:
            if victims := self.touching(Miner):  # It breaks on him, so that he is never buried.
                victims[0].hurt("A crystal", self.x)
            else:
                mine.world.set_block(*self.cell, "crystal")
            mine.speaker.play("clang")
            self.remove()

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        yield Sprite(load_image("alarm"), x, y, 0.6, 0.6, lit=False, front=True)


class Forge(Trial):
    warning, seconds, wall = "The lava is rising! Climb", 13.0, "brick"
    plan = """
        #################
        #$$...........$$#
        #.......T.......#
        #.----.....----.#
        #.I...........I.#
        #.I..-------..I.#
        #.I.....R.....I.#
        #################
    """
    DELAY, RISE, DEPTH = 3.0, 0.5, 3  # In seconds, in rows a second, and in rows.

    def run(self) -> None:
        depth = self.RISE * (self.age - self.DELAY)
        if not self.draining() and 0 < depth < self.DEPTH and self.beat(0.1):
            x, y = self.cell
            self.stage.world.pour(x + ROOM.x, y - int(depth), ROOM.width, 1, "lava", ceil(255 * (depth % 1)))


TRIALS: dict[str, type[Trial]] = {
    "soil": Nest,
    "old mine": CaveIn,
    "grotto": Flood,
    "crystal hollow": Geode,
    "magma floor": Forge,
}
