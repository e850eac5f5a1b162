"""The world: blocks, the walls behind them, and all that follows from those."""

import math
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import asdict
from io import BytesIO
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from minegl.errors import BadValue, whole_number
from minegl.generators.registry import default_theme, parse_generator
from minegl.generators.seeds import clean_seed, seed_number
from minegl.limits import MAX_HEIGHT, check_area, check_world_size
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.materials import MAX_PROP_SIDE
from minegl.theme.shapes import shape_id
from minegl.theme.sky import NOON
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.cells import checked_cells
from minegl.world.channels import BARE, BLOCKS, FINE, LIQUIDS, SHAPES, WALLS, declared, with_ids
from minegl.world.data_methods import DataMethods
from minegl.world.liquid_methods import LiquidMethods
from minegl.world.objects import MapObject, cells_covered, moved
from minegl.world.packing import Packed
from minegl.world.shape_methods import ShapeMethods
from minegl.world.sharing import SharingMethods
from minegl.world.skyline import SKY_DEPTH, default_map_walls, find_ground, find_skyline
from minegl.world.sources import BuiltInSource, FunctionSource, Generator, GridSource, Source
from minegl.world.wall_methods import WallMethods

if TYPE_CHECKING:
    from minegl.generators.overland import Overland
    from minegl.world.decor import Placement
    from minegl.world.light import Light

PREVIEW = 512  # pixels a side, at most, of a notebook's picture


class World(WallMethods, LiquidMethods, ShapeMethods, DataMethods, SharingMethods):
    """A grid of blocks and walls. x runs right and y runs down. Make one with `generate` or `from_blocks`."""

    _placement: "Placement | None" = None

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
        """A world that is made where it is looked at. With no seed it picks one at random.

        `generator` is a built-in one's name, which takes `settings`, or a function of
        (seed, x, y, width, height) that returns blocks, and perhaps walls, liquids and shapes. For such a
        function, `ground` is by default where most of the first columns turn solid.
        """
        check_world_size(width, height)
        width, height = whole_number(width), None if height is None else whole_number(height)
        seed, theme = clean_seed(seed), Theme.of(default_theme(generator) if theme is None else theme)
        bounds = Rect(0, 0, width, height or MAX_HEIGHT)
        source: Source
        if isinstance(generator, str):
            source = BuiltInSource(*parse_generator(generator), settings, seed_number(seed), bounds)
            source.check(theme)
            if ground is None:
                ground = source.generator.ground(bounds)
        elif settings:
            raise BadValue(
                f"{', '.join(settings)}: only built-in generators take settings; use functools.partial"
            )
        else:
            source = FunctionSource(generator, seed_number(seed), bounds)
            source.cells(Rect(0, 0, 1, 1), theme)  # so that a wrong function fails here, and not in a frame
            if ground is None:
                ground, source.ground_was_given = source.find_ground(theme), False
        return cls(source, width, height, seed, theme, whole_number(ground))

    @classmethod
    def from_blocks(
        cls,
        blocks: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        liquids: ArrayLike | None = None,
        shapes: ArrayLike | None = None,
        ground: int | None = None,
        theme: AnyTheme = None,
        seed: int | str = 0,
    ) -> Self:
        """A world from a copy of a [y, x] grid of block ids or names. The seed shapes only the overland.

        `walls` is such a grid too, or [y, x, wall] weights in which all zero means no wall. The grid
        of `liquids` fills the open cells, and only solid blocks take the `shapes`.
        """
        theme = Theme.of(theme)
        blocks = with_ids(blocks, BLOCKS, theme.block_id)
        height, width = blocks.shape[:2]
        check_world_size(width, height)
        check_area(width, height)
        bounds = Rect(0, 0, width, height)
        walls = None if walls is None else with_ids(walls, WALLS, theme.wall_id)
        if liquids is not None:
            liquids = with_ids(liquids, LIQUIDS, lambda one: theme.liquid_id(one or None))
        shapes = None if shapes is None else with_ids(shapes, SHAPES, shape_id)
        cells = checked_cells([blocks, walls, liquids, None, shapes], bounds, theme)

        def read(band: Rect) -> Grid:
            return cells.blocks[band.within(bounds)]

        if walls is None:
            cells.grids[WALLS.name] = default_map_walls(
                cells.blocks, find_skyline(read, bounds, theme), theme
            )
        if ground is None:
            ground = find_ground(read, bounds, theme)
        return cls(
            GridSource(Packed(bounds, cells)), width, height, clean_seed(seed), theme, whole_number(ground)
        )

    def another(self) -> Self:
        """A world like this one, from a new seed. A given grid comes back unedited, with the same objects.

        It has the same channels of your own, all at their defaults.
        """
        world = self._begun_again()
        world._regions.add_channels(declared(self.channels))
        world._blend_scale = self._blend_scale
        if FINE.name in self.source.channel_names:  # Its grid may have detail that was painted over here.
            for piece in self.source.stored():
                world._raise_scale_for(piece.cells())
        return world

    def _begun_again(self) -> Self:
        source, size, theme = self.source, (self.width, self.height), self._theme
        if isinstance(source, GridSource):
            world = type(self)(source, *size, self.seed, theme, self.ground)
            world.objects = deepcopy(self.objects)
            return world
        if isinstance(source, BuiltInSource):
            name, settings = f"{source.name}@{source.version}", asdict(source.generator)
            return self.generate(None, *size, generator=name, theme=theme, ground=self.ground, **settings)
        ground = self.ground if source.ground_was_given else None
        return self.generate(None, *size, generator=source.function, theme=theme, ground=ground)

    def resized(self, x: int, y: int, width: int, height: int) -> Self:
        """A new world of a rectangle, with every channel. Past the map it has air and no wall.

        It has copies of the objects, but for those that lie wholly in a part that is cut off.
        """
        area = Rect(*map(whole_number, (x, y, width, height)))
        check_world_size(area.width, area.height)
        cells = self.cells(area)
        cells.area = Rect(0, 0, area.width, area.height)
        source = GridSource(Packed(cells.area, cells))
        ground = min(max(self.ground - area.y, 0), area.height - 1)
        world = type(self)(source, area.width, area.height, self.seed, self._theme, ground, (), self.channels)
        world._blend_scale = self._blend_scale
        world.objects = [moved(one, -area.x, -area.y) for one in self.objects if self._stays(one, area)]
        world.origin = self.origin and self.origin.after_resizing()
        if self.editor_camera:
            camera_x, camera_y, zoom = self.editor_camera
            world.editor_camera = camera_x - area.x, camera_y - area.y, zoom
        return world

    def _stays(self, thing: MapObject, area: Rect) -> bool:
        """An object that lies outside the map belongs to the nearest cell of the map."""
        covered = cells_covered(thing)
        x, y = min(max(covered.x, 0), self.width - 1), min(max(covered.y, 0), self.bounds.height - 1)
        return bool(((covered | Rect(x, y, 1, 1)) & area).area)

    def zone(self, y: float) -> str | None:
        """The name of the zone that a row is in, such as "grotto", or None if the generator has none."""
        if not -math.inf < y < math.inf:
            raise BadValue(f"a row must be a finite number, not {y}")
        if not isinstance(self.source, BuiltInSource):
            return None
        return self.source.generator.zone(seed_number(self.seed), math.floor(y), self.bounds)

    def block(self, x: int, y: int) -> int:
        """The block of one cell. Outside the map it is air."""
        block: int = self._regions.value(BLOCKS, whole_number(x), whole_number(y))
        return block

    def anchor(self, x: int, y: int) -> tuple[int, int]:
        """The cell that holds the block which shows here. Only a prop of several cells makes that another."""
        cells = self.drawn_cells(Rect(whole_number(x), whole_number(y), 1, 1))
        if not self._theme.large_props[block := cells.blocks.item()]:
            return x, y
        row, column = divmod(cells.grids["parts"].item(), MAX_PROP_SIDE)
        anchor_column, anchor_row = self._theme.blocks[block].anchor
        return x - column + anchor_column, y - row + anchor_row

    def set_block(self, x: int, y: int, block: int | str) -> None:
        """Place a block, by id or name. The wall stays, and a solid block takes the place of any liquid."""
        self._regions.set_block(whole_number(x), whole_number(y), self._theme.block_id(block), self._theme)

    def fill(self, x: int, y: int, width: int, height: int, block: int | str) -> None:
        """Set the blocks of a rectangle, clipped to the map."""
        self._regions.write_blocks(
            self._clipped(x, y, width, height), self._theme.block_id(block), self._theme
        )

    def set_blocks(self, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of block ids or names with its top left cell at (x, y), clipped to the map."""
        self._regions.write_blocks(*self._placed(BLOCKS, x, y, grid, self._theme.block_id), self._theme)

    def blocks(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] block ids. Like every grid, it is the caller's own, and by default the whole map."""
        return self._regions.cells(self._area(x, y, width, height), [BLOCKS]).blocks

    def decorate(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> None:
        """Let decor grow on the cells of a rectangle as they are now, even if they were dug or filled."""
        self._regions.write(self._area(x, y, width, height), {BARE: 0})

    def clear_decor(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None
    ) -> None:
        """Take the decor from the cells of a rectangle, until they are decorated again."""
        self._regions.write(self._area(x, y, width, height), {BARE: 1})

    def decor_at(self, x: int, y: int) -> list[str]:
        """The names of the kinds of decor that grow in one cell."""
        from minegl.world.decor import Placement

        if self._placement is None or self._placement.theme is not self._theme:
            self._placement = Placement(self)
        pieces = self._placement.pieces(Rect(whole_number(x), whole_number(y), 1, 1))
        return [self._theme.decor[kind].name for kind in pieces["kind"]]

    def light(
        self,
        x: int = 0,
        y: int = 0,
        width: int | None = None,
        height: int | None = None,
        *,
        lights: "Iterable[Light]" = (),
        hour: float = NOON,
        ambient: float = 1.0,
    ) -> Grid:
        """[y, x, 3] light, as drawn at each cell's centre. Multiply a sprite's colour by light / 255."""
        from minegl.world.light.lamp import Lighting
        from minegl.world.light.light_map import light_by_cell

        return light_by_cell(self, self._area(x, y, width, height), Lighting.checked(lights, hour, ambient))

    @property
    def overland(self) -> "Overland":
        from minegl.generators.overland import Overland

        if self._overland is None:
            self._overland = Overland(
                seed_number(self.seed), self.width, self._top_layer, *self._theme.overland
            )
        return self._overland

    def skyline(self, left: int, right: int) -> NDArray[np.int64]:
        """For each of these columns, its first row of rock at or under the ground, before any edits."""
        columns = Rect.between(left, self.ground, right, self.ground + SKY_DEPTH) & self.bounds
        return find_skyline(lambda band: self._unedited(band).blocks, columns, self._theme)

    def __repr__(self) -> str:
        return f"<World {self.width}x{self.height or 'inf'}, seed {self.seed!r}>"

    def _repr_png_(self) -> bytes:
        """For notebooks: the map's top left corner, in map colours."""
        corner = self.bounds & Rect(0, 0, PREVIEW, PREVIEW)
        scale = min(PREVIEW // max(corner.width, corner.height), 16)
        pixels = self._theme.map_colours[self.blocks(*corner)].repeat(scale, 0).repeat(scale, 1)
        Image.fromarray(pixels).save(png := BytesIO(), "PNG")
        return png.getvalue()

    def _top_layer(self, left: int, right: int) -> Grid:
        return self._unedited(Rect(left, self.ground, right - left, 1)).blocks.ravel()
