"""How the autopilot finds its way: by the quickest route that needs no wall jump and lets no liquid in."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import hypot, inf
from typing import TypeAlias

import numpy as np

from minegl import Block, Rect
from minegl.game.game import Game
from minegl.game.quest import REACH

Cell: TypeAlias = tuple[int, int]

STEP_TIME = 0.2  # The seconds that a route allows for walking one block.
HOP_TIME = 0.6  # And for hopping up one.
STAIR_TIME = 30.0  # And for a hop that he must dig room for, which is a last resort.
LOOSE_STONE_TIME = 0.5  # The seconds that it adds for digging under stone.
HOT_TIME = 8.0  # And for standing on magma rock.
WET_TIME = 600.0  # And for a cell that is in a liquid, or would let one in.
ACROSS, DOWN = 128, 40  # He surveys this many cells to each side, and at least this many below.
GOAL_MARGIN = 12  # He goes after no gold that is fewer rows than this above his goal.
NEIGHBOURS = (-1, -1), (1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (0, 1)


class Survey:
    """The map round the miner, as it is now."""

    def __init__(self, game: Game) -> None:
        self._game, self._start, self._goal = game, game.miner.cell, game.progress.goal
        world, (x, y) = game.world, self._start
        bottom = max(self._goal[1] + 4, y + 4) if self._goal else y + DOWN
        self._area = area = Rect.between(x - ACROSS, y - 3, x + ACROSS, bottom)
        blocks, liquids = world.blocks(*area), world.liquids(*area) > 0
        self._floors, self._wet = world.theme.footholds[blocks], liquids.copy()
        self._wet[1:] |= liquids[:-1]
        self._wet[:, 1:] |= liquids[:, :-1]
        self._wet[:, :-1] |= liquids[:, 1:]
        self._solid, self._stone = world.theme.solid[blocks], blocks == Block.STONE
        self._hot = blocks == world.theme.block_ids.get("magma", -1)
        self._prizes = np.isin(blocks, (Block.GOLD, Block.MYSTERY)) & ~self._wet

    def prize_beside(self, cell: Cell) -> Cell | None:
        """Gold or a mystery block that he can dig from here, with no stone or long fall to fear."""
        for dx, dy in NEIGHBOURS:
            x, y = cell[0] + dx, cell[1] + dy
            if not self._prizes[self._index(x, y)] or self._game.hardness(x, y) == inf:
                continue
            under_stone = (dx, dy) == (0, -1) and self._stone[self._index(x, y - 1)]
            over_a_drop = (dx, dy) == (0, 1) and self._goal and not self._floors[self._index(x, y + 1)]
            too_deep = (dx, dy) == (0, 1) and self._goal and y > self._goal[1] - GOAL_MARGIN
            if not (under_stone or over_a_drop or too_deep):
                return x, y
        return None

    def to_gold(self, within: float) -> list[Cell]:
        lowest = self._goal[1] - GOAL_MARGIN if self._goal else inf
        return self._search(lambda cell: cell[1] <= lowest and bool(self.prize_beside(cell)), within=within)

    def deeper(self) -> list[Cell]:
        return self._search(lambda cell: cell[1] > self._start[1] + DOWN // 2)

    def to_goal(self) -> list[Cell]:
        def distance(cell: Cell) -> float:
            return hypot(cell[0] - self._goal[0], cell[1] - self._goal[1])

        return self._search(lambda cell: distance(cell) < REACH - 0.5, lambda cell: 0.35 * distance(cell))

    def _search(
        self,
        arrived: Callable[[Cell], bool],
        guess: Callable[[Cell], float] = lambda _: 0.0,
        within: float = inf,
    ) -> list[Cell]:
        """A* search. `guess` gives the seconds that are left from a cell. No route gives an empty list."""
        queue = [(0.0, 0.0, self._start, self._start)]
        came_from: dict[Cell, Cell] = {}
        while queue:
            _, seconds, cell, before = heappop(queue)
            if cell in came_from:
                continue
            came_from[cell] = before
            if arrived(cell):
                route = [cell]
                while came_from[route[-1]] != self._start:
                    route.append(came_from[route[-1]])
                return route[::-1]
            for landing, cost in self._steps(*cell):
                if landing not in came_from and (arrival := seconds + cost) < within:
                    heappush(queue, (arrival + guess(landing), arrival, landing, cell))
        return []

    def _steps(self, from_x: int, from_y: int) -> Iterator[tuple[Cell, float]]:
        """Where he lands after a step to each side, a step down or a hop, and the seconds that it takes."""
        area, world = self._area, self._game.world
        for x, y in ((from_x - 1, from_y), (from_x + 1, from_y), (from_x, from_y + 1)):
            if not (max(area.x + 1, 0) <= x < min(area.right - 1, world.width) and y < world.bounds.height):
                continue
            top, column = self._index(x, y)
            row = top
            while row < area.height - 2 and not self._floors[row + 1, column]:
                row += 1
            if row >= area.height - 2:
                continue
            seconds = STEP_TIME + (WET_TIME if self._wet[top, column] or self._wet[row, column] else 0)
            seconds += HOT_TIME * self._hot[row + 1, column]
            if self._solid[top, column]:
                loose = y == from_y and self._stone[top - 1, column]
                seconds += self._game.hardness(x, y) + (LOOSE_STONE_TIME if loose else 0)
            yield (x, area.y + row), seconds
            if y == from_y and top > 2 and self._solid[top, column]:
                overhead = [cell for cell in ((from_x, y - 1), (x, y - 1)) if self._solid[self._index(*cell)]]
                digging = sum(STAIR_TIME + self._game.hardness(*cell) for cell in overhead)
                yield (x, y - 1), HOP_TIME + digging + (WET_TIME if self._wet[top - 1, column] else 0)

    def _index(self, x: int, y: int) -> tuple[int, int]:
        return y - self._area.y, x - self._area.x
