"""The world: blocks, the walls behind them, and all that follows from those."""

from dataclasses import asdict
from io import BytesIO
from operator import index
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minegl.errors import BadValue
from minegl.generators.seeds import clean_seed, seed_number
from minegl.limits import MAX_HEIGHT, check_area, check_world_size
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.channels import Cells
from minegl.world.chunker import CHUNK, Chunk, pack, plane_count
from minegl.world.regions import Regions
from minegl.world.terrain import (
    SKY_DEPTH,
    BuiltInTerrain,
    CallerTerrain,
    Generator,
    GridTerrain,
    Terrain,
    checked_blocks,
    checked_walls,
    default_walls,
    find_recipe,
    find_skyline,
    usual_ground,
)

if TYPE_CHECKING:
    from collections.abc import Iterable

    from minegl.generators.overland import Overland
    from minegl.world.light import Light

SURVEYED = 256  # columns of a caller's generator that decide its ground
PREVIEW = 512  # pixels a side, at most, of a notebook's picture


class World:
    """A grid of blocks and walls. x runs right and y runs down. Make one with `generate` or `from_blocks`."""

    def __init__(
        self, terrain: Terrain, width: int, height: int | None, seed: int | str, theme: Theme, ground: int
    ) -> None:
        self.terrain = terrain
        self.width = width
        self.height = height
        """None if the world is endless."""
        self.seed = seed
        self.ground = ground
        """The row that the overland stands on."""
        self.bounds = Rect(0, 0, width, height or MAX_HEIGHT)
        if not 0 <= ground < self.bounds.height:
            raise BadValue(
                f"ground must be a row of the map, from 0 to {self.bounds.height - 1:,}, not {ground}"
            )
        self.regions = Regions(self.bounds, self._unedited)
        self._theme = theme
        self._overland: Overland | None = None

    @classmethod
    def generate(
        cls,
        seed: int | str | None = None,
        width: int = 128,
        height: int | None = 512,
        *,
        generator: str | Generator = "mine",
        theme: AnyTheme = None,
        ground: int | None = None,
        **settings: float | bool,
    ) -> Self:
        """A world that is made where it is looked at. With no seed it gets a random one; see `seed`.

        `generator` is a built-in one's name, which takes `settings`, or a pure function of
        (seed, x, y, width, height) that returns blocks, or blocks and walls. For such a function,
        `ground` is by default where most of the first columns turn solid.
        """
        check_world_size(width, height)
        width, height = index(width), None if height is None else index(height)
        seed, theme = clean_seed(seed), Theme.of(theme)
        bounds = Rect(0, 0, width, height or MAX_HEIGHT)
        terrain: Terrain
        if isinstance(generator, str):
            terrain = BuiltInTerrain(generator, find_recipe(generator, settings), seed_number(seed), bounds)
        elif settings:
            raise BadValue(
                f"{', '.join(settings)}: only built-in generators take settings; use functools.partial"
            )
        else:
            terrain = CallerTerrain(generator, seed_number(seed), bounds)
        terrain.check(theme)
        if ground is None and isinstance(terrain, CallerTerrain):
            columns = bounds & Rect(0, 0, SURVEYED, 1)
            ground = usual_ground(terrain.skyline(columns, theme), min(bounds.height, SKY_DEPTH))
        return cls(terrain, width, height, seed, theme, index(ground or 0))

    @classmethod
    def from_blocks(
        cls,
        blocks: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        ground: int | None = None,
        theme: AnyTheme = None,
        seed: int | str = 0,
    ) -> Self:
        """A world from a copy of a [y, x] grid of block ids. The seed shapes only the overland."""
        theme = Theme.of(theme)
        try:
            height, width = (given := np.asarray(blocks)).shape
        except ValueError:
            raise BadValue(
                "the blocks must be a grid: a list of rows of equal length, or a 2D array"
            ) from None
        check_world_size(width, height)
        check_area(width, height)
        bounds = Rect(0, 0, width, height)
        grid = checked_blocks(given, bounds, theme)
        skyline = find_skyline(lambda band: grid[band.within(bounds)], bounds, theme)
        behind = default_walls(grid, skyline, theme) if walls is None else checked_walls(walls, bounds, theme)
        if ground is None:
            ground = usual_ground(skyline, height)
        return cls(GridTerrain(grid, behind), width, height, clean_seed(seed), theme, index(ground))

    def another(self) -> Self:
        """A world like this one, from a new seed. One that was given as a grid comes back unedited."""
        terrain = self.terrain
        alike: dict[str, Any] = {"theme": self._theme, "ground": self.ground}
        if isinstance(terrain, GridTerrain):
            return self.from_blocks(terrain.blocks, walls=terrain.walls, seed=self.seed, **alike)
        if isinstance(terrain, BuiltInTerrain):
            alike |= asdict(terrain.recipe)
            return self.generate(None, self.width, self.height, generator=terrain.name, **alike)
        return self.generate(None, self.width, self.height, generator=terrain.function, **alike)

    @property
    def theme(self) -> Theme:
        """Can be replaced by one that has every block and wall in use. Renderers follow by themselves."""
        return self._theme

    @theme.setter
    def theme(self, given: AnyTheme) -> None:
        theme = Theme.of(given)
        try:
            self.terrain.check(theme)
            for region in self.regions.edited():
                checked_blocks(region.blocks, region.area, theme)
                checked_walls(region.walls, region.area, theme)
        except BadValue as error:
            lost = [block.name for block in self._theme.blocks.values() if block.id not in theme.blocks]
            lost += [f"the {wall.name} wall" for wall in self._theme.walls[len(theme.walls) :]]
            raise BadValue(f"{theme.path} lacks {', '.join(lost) or 'something in use'}: {error}") from None
        self._theme, self._overland = theme, None
        self.regions.forget()

    @property
    def revision(self) -> int:
        """Grows with every edit that changes something."""
        return self.regions.revision

    def changes(self, since: int, channel: str | None = None) -> list[Rect]:
        """Rectangles that hold every cell edited after that revision, in one channel or in any.

        Each edit gives its own rectangle, but a reader that has fallen far behind gets whole regions.
        """
        return self.regions.changes(since, channel)

    def cells(self, area: Rect) -> Cells:
        """The caller's own copy of every channel. Outside the map there is air and no wall."""
        return Cells(*self.regions.read(area))

    def block(self, x: int, y: int) -> int:
        """The block of one cell: air outside the map."""
        if not self._holds(x := index(x), y := index(y)):
            return Block.AIR
        region = self.regions.at(x, y)
        return region.blocks.item(y - region.area.y, x - region.area.x)

    def wall(self, x: int, y: int) -> int:
        """The wall of one cell: `Wall.NONE` outside the map."""
        if not self._holds(x := index(x), y := index(y)):
            return NO_WALL
        region = self.regions.at(x, y)
        return region.walls.item(y - region.area.y, x - region.area.x)

    def set_block(self, x: int, y: int, block: int | str) -> None:
        """Place a block, by id or name. The wall stays."""
        self._set(index(x), index(y), self._theme.block_id(block), wall=False)

    def set_wall(self, x: int, y: int, wall: int | str | None) -> None:
        """Place a wall, by id or name, or take it away with None."""
        self._set(index(x), index(y), self._theme.wall_id(wall), wall=True)

    def fill(self, x: int, y: int, width: int, height: int, block: int | str) -> None:
        """Set the blocks of a rectangle, clipped to the map."""
        self.regions.write(self._clipped(x, y, width, height), "blocks", self._theme.block_id(block))

    def fill_walls(self, x: int, y: int, width: int, height: int, wall: int | str | None) -> None:
        """Set the walls of a rectangle, clipped to the map."""
        self.regions.write(self._clipped(x, y, width, height), "walls", self._theme.wall_id(wall))

    def blocks(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] block ids. Like every grid, it is the caller's own, and by default the whole map."""
        return self.regions.read(self._area(x, y, width, height))[0]

    def walls(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] wall ids."""
        return self.regions.read(self._area(x, y, width, height))[1]

    def blendmap(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None, *, plane: int = 0
    ) -> Grid:
        """[y, x, 3] wall weights. Plane 0 is R stone, G gold, B obsidian; each further one has three more."""
        if not 0 <= plane < (planes := plane_count(len(self._theme.walls))):
            raise BadValue(f"plane must be from 0 to {planes - 1} with this theme's walls, not {plane}")
        return pack(self.walls(x, y, width, height), plane)

    def light(
        self,
        x: int = 0,
        y: int = 0,
        width: int | None = None,
        height: int | None = None,
        *,
        lights: "Iterable[Light]" = (),
    ) -> Grid:
        """[y, x, 3] light. Multiply a sprite's colour by light / 255."""
        from minegl.world.light import WHITE, light_of

        shares = (np.arange(256) * 255 // WHITE).clip(max=255).astype(np.uint8)
        return shares[light_of(self, self._area(x, y, width, height), lights)[..., :3]]

    def chunk(self, cx: int, cy: int) -> Chunk:
        return Chunk(cx, cy, *self.regions.read(Rect(index(cx) * CHUNK, index(cy) * CHUNK, CHUNK, CHUNK)))

    @property
    def overland(self) -> "Overland":
        from minegl.generators.overland import Overland

        if self._overland is None:
            self._overland = Overland(
                seed_number(self.seed), self.width, self._top_layer, *self._theme.overland
            )
        return self._overland

    def skyline(self, left: int, right: int) -> NDArray[np.int64]:
        """For each of these columns, its first solid row at or under the ground, as first made."""
        columns = Rect.between(left, self.ground, right, self.ground + SKY_DEPTH) & self.bounds
        return find_skyline(lambda band: self._unedited(band)[0], columns, self._theme)

    def __repr__(self) -> str:
        return f"<World {self.width}x{self.height or 'inf'}, seed {self.seed!r}>"

    def _repr_png_(self) -> bytes:
        """For notebooks: the map's top left corner, in map colours."""
        from PIL import Image

        corner = self.bounds & Rect(0, 0, PREVIEW, PREVIEW)
        scale = min(PREVIEW // max(corner.width, corner.height), 16)
        pixels = self._theme.map_colours[self.blocks(*corner)].repeat(scale, 0).repeat(scale, 1)
        Image.fromarray(pixels).save(png := BytesIO(), "PNG")
        return png.getvalue()

    def _unedited(self, area: Rect) -> tuple[Grid, Grid]:
        return self.terrain.cells(area, self._theme)

    def _top_layer(self, left: int, right: int) -> Grid:
        return self._unedited(Rect(left, self.ground, right - left, 1))[0].ravel()

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= x < self.width and 0 <= y < self.bounds.height

    def _set(self, x: int, y: int, value: int, *, wall: bool) -> None:
        if not self._holds(x, y):
            raise IndexError(f"({x}, {y}) is outside this {self.width}x{self.height or 'inf'} world")
        region = self.regions.at(x, y)
        grid, cell = region.walls if wall else region.blocks, (y - region.area.y, x - region.area.x)
        if grid.item(cell) != value:
            grid[cell] = value
            self.regions.keep([region], "walls" if wall else "blocks", (x, y, 1, 1))

    def _area(self, x: int, y: int, width: int | None, height: int | None) -> Rect:
        if height is None and self.height is None:
            raise BadValue("an endless world has no whole; ask for a region: x, y, width, height")
        x, y = index(x), index(y)
        width = max(self.width - x, 0) if width is None else index(width)
        height = max(self.bounds.height - y, 0) if height is None else index(height)
        check_area(width, height)
        return Rect(x, y, width, height)

    def _clipped(self, x: int, y: int, width: int, height: int) -> Rect:
        if width < 0 or height < 0:
            check_area(width, height)
        area = Rect(index(x), index(y), index(width), index(height)) & self.bounds
        check_area(area.width, area.height)
        return area
