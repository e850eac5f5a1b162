"""What a world is before anyone edits it: a built-in generator's work, a caller's, or a given grid."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from importlib import import_module
from typing import Any, ClassVar, Protocol, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minegl.errors import BadValue, suggest
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block, Grid, Wall
from minegl.theme.theme import Theme

Generator: TypeAlias = Callable[[int, int, int, int, int], ArrayLike | tuple[ArrayLike, ArrayLike]]
"""A pure function of (seed, x, y, width, height) that returns blocks, or blocks and walls."""

GENERATORS = {  # imported on use, as they bring numba
    "mine": ("minegl.generators.mine", "Mine"),
    "shaft": ("minegl.generators.shaft", "Shaft"),
}
SKY_DEPTH = 4096  # rows of a caller's generator that are searched for the first solid block


class Recipe(Protocol):
    """A built-in generator: a frozen dataclass whose fields are its settings."""

    version: ClassVar[int]
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, Grid]: ...


@dataclass
class BuiltInTerrain:
    name: str
    recipe: Recipe
    seed: int
    bounds: Rect

    def cells(self, area: Rect, theme: Theme) -> tuple[Grid, Grid]:
        return self.recipe.carve(self.seed, area, self.bounds)

    def check(self, theme: Theme) -> None:
        missing = [
            block.name.lower()
            for block in Block
            if Block.AIR < block <= Block.MYSTERY and block not in theme.blocks
        ]
        if missing or len(theme.walls) <= Wall.OBSIDIAN:
            lack = f"the blocks {', '.join(missing)}" if missing else "four walls"
            raise BadValue(
                f"the {self.name} generator needs a theme with {lack}; add them, or pass a generator"
            )


@dataclass
class CallerTerrain:
    function: Generator
    seed: int
    bounds: Rect
    _skylines: dict[int, NDArray[np.int64]] = field(default_factory=dict, repr=False)

    def cells(self, area: Rect, theme: Theme) -> tuple[Grid, Grid]:
        blocks, walls = self.call(area, theme)
        if walls is None:
            walls = default_walls(blocks, self.skyline(area, theme) - area.y, theme)
        return blocks, walls

    def check(self, theme: Theme) -> None:
        self._skylines.clear()
        self.call(self.bounds & Rect(0, 0, 64, 64), theme)

    def call(self, area: Rect, theme: Theme) -> tuple[Grid, Grid | None]:
        """The function's own answer, checked."""
        made = self.function(self.seed, *area)
        pair = isinstance(made, tuple) and len(made) == 2 and np.ndim(made[0]) == 2
        blocks, walls = made if isinstance(made, tuple) and pair else (made, None)
        return checked_blocks(blocks, area, theme), None if walls is None else checked_walls(
            walls, area, theme
        )

    def skyline(self, area: Rect, theme: Theme) -> NDArray[np.int64]:
        """The first solid row of each of these columns."""
        columns = Rect(area.x, 0, area.width, 1)
        return np.concatenate([self._strip_skyline(piece, theme) for piece in columns.tiles(64, 1)])

    def _strip_skyline(self, columns: Rect, theme: Theme) -> NDArray[np.int64]:
        strip = Rect(columns.x - columns.x % 64, 0, 64, SKY_DEPTH) & self.bounds
        if strip.x not in self._skylines:
            self._skylines[strip.x] = find_skyline(lambda band: self.call(band, theme)[0], strip, theme)
        return self._skylines[strip.x][columns.within(strip)[1]]


@dataclass
class GridTerrain:
    blocks: Grid
    walls: Grid

    def cells(self, area: Rect, theme: Theme) -> tuple[Grid, Grid]:
        index = area.within(Rect(0, 0, 0, 0))
        return self.blocks[index].copy(), self.walls[index].copy()

    def check(self, theme: Theme) -> None:
        area = Rect(0, 0, self.blocks.shape[1], self.blocks.shape[0])
        checked_blocks(self.blocks, area, theme)
        checked_walls(self.walls, area, theme)


Terrain: TypeAlias = BuiltInTerrain | CallerTerrain | GridTerrain


def find_recipe(name: str, settings: Mapping[str, object]) -> Recipe:
    if name not in GENERATORS:
        raise BadValue(f"there is no generator {name!r}; {suggest(name, GENERATORS)}")
    module, class_name = GENERATORS[name]
    kind: type[Recipe] = getattr(import_module(module), class_name)
    known = [setting.name for setting in fields(kind)]
    for setting in settings:
        if setting not in known:
            raise BadValue(f"the {name} generator has no setting {setting!r}; {suggest(setting, known)}")
    return kind(**settings)


def find_skyline(read: Callable[[Rect], Grid], area: Rect, theme: Theme) -> NDArray[np.int64]:
    """The row of each column's first solid block, or the bottom of `area`. Reads no deeper than it must."""
    skyline = np.full(area.width, area.bottom)
    top, rows = area.y, 1
    while top < area.bottom and (searching := skyline == area.bottom).any():
        solid = theme.solid[read(Rect(area.x, top, area.width, rows) & area)]
        found = searching & solid.any(axis=0)
        skyline[found] = top + solid.argmax(axis=0)[found]
        top, rows = top + rows, min(rows * 8, max(2**22 // area.width, 1))
    return skyline


def usual_ground(skyline: NDArray[np.int64], bottom: int) -> int:
    """The row where most columns first turn solid. Those that reach `bottom` never do."""
    return int(np.bincount(skyline[skyline < bottom], minlength=1).argmax())


def default_walls(blocks: Grid, skyline: NDArray[np.int64], theme: Theme) -> Grid:
    """Each block's own wall, earth behind air, and none above the skyline."""
    walls = theme.wall_behind[blocks]
    sky = walls[: max(int(skyline.max()), 0)]
    sky[np.arange(len(sky))[:, None] < skyline] = NO_WALL
    return walls


def checked_blocks(blocks: Any, area: Rect, theme: Theme) -> Grid:
    return _checked(blocks, area, [Block.AIR, *theme.blocks], "block")


def checked_walls(walls: Any, area: Rect, theme: Theme) -> Grid:
    return _checked(walls, area, [*range(len(theme.walls)), NO_WALL], "wall")


def _checked(cells: Any, area: Rect, ids: list[int], kind: str) -> Grid:
    """A copy as bytes, once its shape and every id in it have proved right."""
    given = np.asarray(cells)
    if given.shape != (area.height, area.width):
        raise BadValue(
            f"the {kind}s must have the shape (height, width) = {area.height, area.width}, not {given.shape}"
        )
    if given.dtype.kind not in "biuf":
        raise BadValue(f"the {kind}s must be whole numbers, not {given.dtype.name}")
    with np.errstate(invalid="ignore"):
        grid = given.astype(np.uint8, order="C")
    unknown = np.ones(256, bool)
    unknown[ids] = False
    wrong = unknown[grid] | (grid != given)
    if wrong.any():
        y, x = np.unravel_index(wrong.argmax(), wrong.shape)
        raise BadValue(
            f"{given[y, x]} at x={area.x + x}, y={area.y + y} is no {kind} of this theme; "
            f"use one of {', '.join(str(int(i)) for i in sorted(ids))}, or add it to the theme"
        )
    return grid
