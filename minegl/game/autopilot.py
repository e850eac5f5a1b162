"""A scripted miner, who plays with the keys and mouse that a person has. For tests, demos and benchmarks."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import islice
from math import inf
from typing import TypeAlias

from minegl import Block
from minegl.game.game import Game
from minegl.game.hazards import Boulder
from minegl.kit import TICK_RATE, Input, is_solid

Cell: TypeAlias = tuple[int, int]

STEP_TIME = 0.2  # The seconds that a route allows for walking one block.
LOOSE_STONE_TIME = 1.5  # The seconds that it adds for digging under stone.
SEARCHED = 1500  # After searching this many cells with no prize, he heads for the deepest of them.
PATIENCE = 5 * TICK_RATE  # If one step takes more ticks than this, he plans again.
TORCH_EVERY = 9  # Rows.
NEIGHBOURS = (-1, -1), (1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (0, 1)
REST, LEFT, RIGHT, DOWN = Input(), Input.of("a"), Input.of("d"), Input.of("s")


def autopilot(game: Game) -> Iterator[Input]:
    """Endless records that dig for the nearest gold. Tick the game with each before you take the next."""
    last_torch = 0
    while True:
        yield Input.of(press="enter") if not game.progress.hearts else REST
        if game.depth >= last_torch + TORCH_EVERY:
            last_torch = game.depth
            yield Input.of(press="t")
        for cell in _route(game):
            yield from islice(_go(game, cell), PATIENCE)
            if game.miner.cell != cell:
                break
        while (prize := _prize_beside(game, game.miner.cell)) and game.progress.hearts:
            yield Input.of("mouse_left", mouse=(prize[0] + 0.5, prize[1] + 0.5))


def _go(game: Game, cell: Cell) -> Iterator[Input]:
    """Steer to the middle of a cell beside or under him, or to one that he will fall into from there."""
    miner = game.miner
    while True:
        off = cell[0] + 0.5 - miner.x
        if any(boulder.cell[0] == cell[0] != miner.cell[0] for boulder in game.actors(Boulder)):
            yield REST
        elif abs(off) > 0.25 and (miner.grounded or miner.cell[0] != cell[0]):
            yield RIGHT if off > 0 else LEFT
        elif not miner.grounded:
            yield REST
        elif miner.cell[1] < cell[1]:
            yield DOWN
        else:
            return


def _route(game: Game) -> list[Cell]:
    """The quickest way, sideways and down, to stand beside a prize."""
    start = game.miner.cell
    queue: list[tuple[float, Cell, Cell]] = [(0.0, start, start)]
    came_from: dict[Cell, Cell] = {}
    while queue and len(came_from) < SEARCHED:
        seconds, cell, before = heappop(queue)
        if cell in came_from:
            continue
        came_from[cell] = before
        if _prize_beside(game, cell):
            break
        for x, y in ((cell[0] - 1, cell[1]), (cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)):
            if (digging := game.hardness(x, y)) < inf:
                loose = y == cell[1] and digging and game.world.block(x, y - 1) == Block.STONE
                arrival = seconds + STEP_TIME + digging + (LOOSE_STONE_TIME if loose else 0)
                heappush(queue, (arrival, _landing(game, x, y), cell))
    else:
        cell = max(came_from, key=lambda place: place[1])
    route = []
    while cell != start:
        route.append(cell)
        cell = came_from[cell]
    return route[::-1]


def _prize_beside(game: Game, cell: Cell) -> Cell | None:
    """Gold or a mystery block that can be dug from here without bringing stone down on his head."""
    for dx, dy in NEIGHBOURS:
        x, y = cell[0] + dx, cell[1] + dy
        wanted = game.world.block(x, y) in (Block.GOLD, Block.MYSTERY) and game.hardness(x, y) < inf
        if wanted and ((dx, dy) != (0, -1) or game.world.block(x, y - 1) != Block.STONE):
            return x, y
    return None


def _landing(game: Game, x: int, y: int) -> Cell:
    return x, next((row for row in range(y, y + SEARCHED) if is_solid(game.world, x, row + 1)), y)
