"""The rope that trails from the miner's last camp, and by which he climbs back to it."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, degrees, dist

from minegl import Sprite
from minegl.game.mine import MineActor
from minegl.kit import TICK, load_image, raycast

CLIMB_SPEED = 9.0  # Blocks a second.
THICKNESS, PEG_SIZE = 0.08, 0.26  # Blocks.
DRAWN_BENDS = 40  # The older part of the rope is too far away to be seen.


class Rope:
    """It is kept taut, so it is only a list of cells: where it is tied, each bend, and the miner's own."""

    def __init__(self, miner: MineActor) -> None:
        self._miner = miner

    @property
    def _cells(self) -> list[list[int]]:
        return self._miner.stage.progress.rope

    @property
    def seconds_back(self) -> float:
        """How long the climb to its far end would take."""
        return sum(dist(*stretch) for stretch in pairwise(self._cells)) / CLIMB_SPEED

    def tie(self, x: int, y: int) -> None:
        """Give up the old rope, and start a new one from this cell."""
        self._cells[:] = [[x, y]]

    def pay_out(self) -> None:
        """Follow the miner, and let go of each bend that no rock holds."""
        cells, here = self._cells, list(self._miner.cell)
        if here in cells:
            del cells[cells.index(here) + 1 :]
            return
        while len(cells) > 1 and self._is_clear(cells[-2], here):
            cells.pop()
        cells.append(here)

    def climb(self) -> bool:
        """Move the miner for one tick towards the last bend. Returns False if there is no rope left."""
        cells, miner, step = self._cells, self._miner, CLIMB_SPEED * TICK
        if len(cells) < 2:
            return False
        x, y = cells[-2][0] + 0.5, cells[-2][1] + 0.5
        gap = dist((x, y), (miner.x, miner.y))
        if gap <= step:
            miner.x, miner.y = x, y
            cells.pop()
        else:
            miner.flip = x < miner.x
            miner.x, miner.y = miner.x + (x - miner.x) * step / gap, miner.y + (y - miner.y) * step / gap
            cells[-1] = list(miner.cell)
        return True

    def sprites(self, x: float, y: float) -> Iterator[Sprite]:
        """The rope and the pegs at its bends, up to a miner who is drawn at this place."""
        bends = [(column + 0.5, row + 0.5) for column, row in self._cells[-DRAWN_BENDS:-1]]
        for (x0, y0), (x1, y1) in pairwise([*bends, (x, y)]):
            length, angle = dist((x0, y0), (x1, y1)) + THICKNESS, degrees(atan2(y1 - y0, x1 - x0))
            yield Sprite(load_image("cord"), (x0 + x1) / 2, (y0 + y1) / 2, length, THICKNESS, angle)
        yield from (Sprite(load_image("rope"), *bend, PEG_SIZE, PEG_SIZE) for bend in bends)

    def _is_clear(self, start: list[int], end: list[int]) -> bool:
        (x, y), world = start, self._miner.stage.world
        return not raycast(world, x + 0.5, y + 0.5, end[0] - x, end[1] - y)
