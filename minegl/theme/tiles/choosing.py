"""Chooses the tiles for some cells. A world holds only blocks, so this is done as it is drawn."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import MineglError
from minegl.theme import shapes as sides
from minegl.theme.blocks import Grid
from minegl.theme.shapes import CLOSED_SIDES, Shape
from minegl.theme.tiles.matching import QUARTER_CORNERS, best_cases, cases_of
from minegl.theme.tiles.tileset import BOTTOM, FORMS, LEFT, RIGHT, TOP, Form, Tile, Tileset

Numbers: TypeAlias = NDArray[np.uint16]
"""Of tiles. 0 is no tile."""

MAX_NUMBER = 2**16 - 1
DRAWS = 1024  # A variant is chosen by one of this many random numbers.

NEIGHBOURS = (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)
"""The x and y of the cell beyond each edge and corner of a tile."""
FACING_SIDES = {TOP: sides.BOTTOM, RIGHT: sides.LEFT, BOTTOM: sides.TOP, LEFT: sides.RIGHT}
"""For each edge, the side of the neighbour that touches it."""
FLOOR_SLOPES, CEILING_SLOPES = (Shape.BOTTOM_LEFT, Shape.BOTTOM_RIGHT), (Shape.TOP_LEFT, Shape.TOP_RIGHT)


class Numbered(NamedTuple):
    """A tile of a theme. An animated one also has the numbers that follow its own, one for each step."""

    number: int
    block: int
    tile: Tile | Form
    """A form stands for a picture that the block lacks, which is made from its other tiles."""


class TileChooser:
    """Tables for all the tiled blocks of a theme. A *case* is a group of tiles that are variants."""

    def __init__(self, tilesets: Mapping[int, Tileset]) -> None:
        self.tiles: list[Numbered] = []
        self.count = 1
        """One more than the highest number."""
        self._is_tiled, self._by_corners = np.zeros((2, 256), bool)
        self._joins = np.zeros((256, 256), bool)
        self._rule = np.zeros((256, 256), np.uint16)  # by a block and what lies beyond it: an index of _cases
        self._form_cases = np.zeros((256, 2, len(Shape)), np.uint16)  # by block, is_backing and shape
        cases = [np.zeros((256, 4), np.intp)]  # each by mask and quarter
        variants = [np.zeros(DRAWS, np.uint16)]  # by case, and then by a random number
        marks = [np.zeros(8, int)]  # by case: 1 where its block is, 0 where nothing is, and -1 elsewhere

        for block, tileset in tilesets.items():
            self._is_tiled[block], self._by_corners[block] = True, tileset.by_corners
            self._joins[block, [block, *tileset.joins]] = True
            first_case = len(variants)
            for own_marks, tiles in cases_of(tileset).items():
                variants.append(self._add_case(block, tiles))
                marks.append(np.where(np.equal(own_marks, tileset.terrain), 1, -np.sign(own_marks)))
            for form in FORMS:
                self._form_cases[block, int(form.is_backing), form.shape] = len(variants)
                variants.append(
                    self._add_case(block, [one for one in tileset.tiles if one.form == form] or [form])
                )
                marks.append(np.ones(8, int))

            self._rule[block] = len(cases)
            cases.append(first_case + best_cases(tileset))
            for other, others_tiles in tilesets.items():
                if _leads_to(tileset, others_tiles):
                    self._rule[block, other] = len(cases)
                    cases.append(first_case + best_cases(tileset, others_tiles.terrain))
                elif _leads_to(others_tiles, tileset):  # The other block draws the border between the two.
                    self._joins[block, other] = True

        self._cases, self._variants = np.array(cases, np.uint16), np.array(variants)
        self._is_clear = np.array(marks)[:, QUARTER_CORNERS] == 0
        self._is_inner = (np.array(marks)[:, ::2] == 1).all(axis=1)
        self.moves = np.zeros(self.count, bool)
        """By number: whether that tile is animated."""
        for number, _, tile in self.tiles:
            self.moves[number] = isinstance(tile, Tile) and len(tile.steps) > 1

    def choose(self, blocks: Grid, shapes: Grid, x: int, y: int) -> Numbers:
        """[row, column, layer]: a lower and an upper tile for each quarter of each cell.

        The grids have one more cell on every side than the result, whose first cell is (x, y).
        """
        height, width = blocks.shape[0] - 2, blocks.shape[1] - 2
        draws = _random_numbers(x, y, width + 1, height + 1)
        layers = np.zeros((2, 4, height, width), np.uint16)
        rows, columns = np.nonzero(self._is_tiled.take(blocks[1:-1, 1:-1]))
        if len(rows):
            cases = self._cell_cases(blocks, shapes, (rows + 1) * (width + 2) + columns + 1)
            layers[0][:, rows, columns] = self._variants[cases.T, draws[rows, columns]]
        if self._by_corners.take(blocks).any():
            self._add_corner_tiles(layers, blocks, shapes, draws)
        by_quarter = layers.reshape(2, 2, 2, height, width).transpose(3, 1, 4, 2, 0)
        return by_quarter.reshape(2 * height, 2 * width, 2)

    def _cell_cases(self, blocks: Grid, shapes: Grid, cells: NDArray[np.intp]) -> Numbers:
        """[cell, quarter], for these indices into the flattened grids. It is 0 where corner tiles show."""
        around = cells + np.array([dy * blocks.shape[1] + dx for dx, dy in NEIGHBOURS])[:, None]
        own, neighbours, their_shapes = blocks.take(cells), blocks.take(around), shapes.take(around)
        joined = self._joins[own, neighbours]
        for edge, side in FACING_SIDES.items():
            joined[edge] &= CLOSED_SIDES.take(their_shapes[edge]) & side > 0
        masks = np.packbits(joined, axis=0, bitorder="little")[0]
        cases: Numbers = self._cases[self._rules(own, neighbours, joined), masks]
        by_corners = self._by_corners.take(own)

        # A slope's edge runs on into the cell that it lies against, unless that has an edge of its own.
        is_inner = np.where(by_corners, joined[::2].all(axis=0), self._is_inner.take(cases).all(axis=1))
        cases[by_corners] = 0
        if shapes.any():
            for edge, slopes in ((BOTTOM, CEILING_SLOPES), (TOP, FLOOR_SLOPES)):
                backs = is_inner & (neighbours[edge] == own) & np.isin(their_shapes[edge], slopes)
                cases[backs] = self._form_cases[own[backs], 1, their_shapes[edge, backs], None]
            is_shaped = (own_shapes := shapes.take(cells)) != Shape.FULL
            cases[is_shaped] = self._form_cases[own[is_shaped], 0, own_shapes[is_shaped], None]
        return cases

    def _add_corner_tiles(self, layers: Numbers, blocks: Grid, shapes: Grid, draws: NDArray[np.intp]) -> None:
        """Each corner of the grid has a tile for each such block round it, with a quarter in each cell."""
        four, four_shapes = _round_corners(blocks), _round_corners(shapes)
        # By quarter of the corner: the tile of the cell's own block, and those that other blocks put there.
        own, under, over, also_over = np.zeros((4, *four.shape), np.uint16)
        bits = np.array([1 << corner for corner in QUARTER_CORNERS], np.uint8)[:, None, None]
        is_plain = ~four_shapes.any(axis=0)
        for cell, block in enumerate(four):
            joined = self._joins[block, four]
            cases = self._cases[self._rules(block, four, joined), (bits * joined).sum(axis=0)]
            cases = np.moveaxis(cases, -1, 0) * self._by_corners.take(block)
            tiles = self._variants[cases, draws]
            own[cell] = tiles[cell]
            # A tile goes on under a block that it joins, unless that block runs up to it in the same way.
            lies_under = joined & self._is_tiled.take(four) & ~self._joins[four, block]
            np.maximum(under, tiles * (lies_under & is_plain), out=under)
            overhang = tiles * (~joined & is_plain & self._is_clear[cases, np.arange(4)[:, None, None]])
            np.maximum(also_over, np.minimum(over, overhang) * (over != overhang), out=also_over)
            np.maximum(over, overhang, out=over)

        own, under, over, also_over = map(_by_cell, (own, under, over, also_over))
        own = np.where(layers[0] > 0, layers[0], own)
        layers[0] = np.where(under > 0, under, np.where(own > 0, own, also_over))
        layers[1] = np.where(under > 0, own, over)

    def _rules(self, own: Grid, neighbours: Grid, joined: NDArray[np.bool_]) -> Numbers:
        """Tiles that lead to another terrain are used only where nothing else lies beyond the block."""
        rules, usual = self._rule[own, neighbours], self._rule[own, 0]
        highest = np.where(joined, usual, rules).max(axis=0)
        return np.asarray(np.where((joined | (rules == highest)).all(axis=0), highest, usual))

    def _add_case(self, block: int, tiles: Sequence[Tile | Form]) -> Numbers:
        """Number some variants. Gives the one for each random number."""
        numbers = []
        for tile in tiles:
            numbers.append(self.count)
            self.tiles.append(Numbered(self.count, block, tile))
            self.count += len(tile.steps) if isinstance(tile, Tile) else 1
        if self.count > MAX_NUMBER:
            raise MineglError(
                f"a theme can have {MAX_NUMBER:,} tiles and steps of their animations; use fewer"
            )
        ends = np.cumsum([tile.weight if isinstance(tile, Tile) else 1 for tile in tiles])
        return np.array(numbers, np.uint16)[
            np.searchsorted(ends / ends[-1], (np.arange(DRAWS) + 0.5) / DRAWS)
        ]


def _leads_to(one: Tileset, other: Tileset) -> bool:
    """Whether a block has tiles that show its border with another terrain of the same set."""
    if not one.terrain_set or one.terrain_set != other.terrain_set or one.terrain == other.terrain:
        return False
    return any(other.terrain in tile.marks for tile in one.plain_tiles)


def _round_corners(grid: Grid) -> Grid:
    """[cell, y, x]: the four cells round each inner corner of a grid, in reading order."""
    return np.array([grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]])


def _by_cell(by_corner: Numbers) -> Numbers:
    """A cell's top left quarter is the bottom right quarter of its top left corner's tile, and so on."""
    top_left, top_right, bottom_left, bottom_right = by_corner
    return np.array([bottom_right[:-1, :-1], bottom_left[:-1, 1:], top_right[1:, :-1], top_left[1:, 1:]])


def _random_numbers(x: int, y: int, width: int, height: int) -> NDArray[np.intp]:
    """One under DRAWS for each cell, which depends only on its place."""
    columns, rows = np.arange(x, x + width).astype(np.uint32), np.arange(y, y + height).astype(np.uint32)
    bits = columns * np.uint32(0x9E3779B1) + rows[:, None] * np.uint32(0x85EBCA77)
    for _ in range(2):
        bits = (bits ^ (bits >> 15)) * np.uint32(0x2C1B3C6D)
    return np.asarray((bits >> 16) % DRAWS, np.intp)
