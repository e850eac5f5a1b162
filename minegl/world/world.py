"""The world: blocks, the walls behind them, and all that follows from those."""

import math
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import asdict
from io import BytesIO
from numbers import Integral
from operator import index
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from PIL import Image

from minegl.errors import BadValue, suggest
from minegl.generators.registry import default_theme, parse_generator
from minegl.generators.seeds import clean_seed, seed_number
from minegl.limits import MAX_HEIGHT, check_area, check_world_size
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.theme.liquids import FULL
from minegl.theme.materials import MAX_PROP_SIDE
from minegl.theme.sky import NOON
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.brush import Brush
from minegl.world.cells import Cells, checked_cells, weighted_cells
from minegl.world.channels import BLOCKS, CHANNELS, LEVELS, LIQUIDS, WALLS, WEIGHTS, Channel, as_array
from minegl.world.chunker import CHUNK, Chunk, pack, plane_count
from minegl.world.liquids import Flow, displaced, pour
from minegl.world.objects import MapObject
from minegl.world.origin import Origin
from minegl.world.packing import Packed
from minegl.world.props import spread_props
from minegl.world.regions import Regions
from minegl.world.skyline import SKY_DEPTH, default_walls, find_skyline, usual_ground
from minegl.world.sources import BuiltInSource, FunctionSource, Generator, GridSource, Source
from minegl.world.weights import with_wall_count

if TYPE_CHECKING:
    from minegl.generators.overland import Overland
    from minegl.world.light import Light

PREVIEW = 512  # pixels a side, at most, of a notebook's picture
WALL_CHANNELS = WALLS, WEIGHTS


class World:
    """A grid of blocks and walls. x runs right and y runs down. Make one with `generate` or `from_blocks`."""

    def __init__(
        self,
        source: Source,
        width: int,
        height: int | None,
        seed: int | str,
        theme: Theme,
        ground: int,
        edits: Iterable[Packed] = (),
    ) -> None:
        self.source = source
        """Where the unedited cells come from."""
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
        self.objects: list[MapObject] = []
        """A plain list, to change freely. Saves and Tiled maps hold it, but `revision` does not follow it."""
        self.origin: Origin | None = None
        """The save or map that the world was loaded from, if any."""
        self._regions = Regions(self.bounds, self._unedited, edits)
        self._flow = Flow(self._regions)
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
        """A world that is made where it is looked at. With no seed it picks one at random.

        `generator` is a built-in one's name, which takes `settings`, or a function of
        (seed, x, y, width, height) that returns blocks, and perhaps walls and liquids. For such a
        function, `ground` is by default where most of the first columns turn solid.
        """
        check_world_size(width, height)
        width, height = index(width), None if height is None else index(height)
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
        return cls(source, width, height, seed, theme, index(ground))

    @classmethod
    def from_blocks(
        cls,
        blocks: ArrayLike,
        *,
        walls: ArrayLike | None = None,
        liquids: ArrayLike | None = None,
        ground: int | None = None,
        theme: AnyTheme = None,
        seed: int | str = 0,
    ) -> Self:
        """A world from a copy of a [y, x] grid of block ids. The seed shapes only the overland.

        `walls` is a grid of ids, or [y, x, wall] weights in which all zero means no wall. `liquids` is a
        grid of ids, which fill the open cells.
        """
        theme = Theme.of(theme)
        blocks = as_array(blocks, BLOCKS.name)
        height, width = blocks.shape[:2]
        check_world_size(width, height)
        check_area(width, height)
        bounds = Rect(0, 0, width, height)
        cells = checked_cells([blocks, walls] if liquids is None else [blocks, walls, liquids], bounds, theme)
        skyline = find_skyline(lambda band: cells.blocks[band.within(bounds)], bounds, theme)
        if walls is None:
            cells.grids[WALLS.name] = default_walls(cells.blocks, skyline, theme)
        if ground is None:
            ground = usual_ground(skyline, height)
        return cls(GridSource(Packed(bounds, cells)), width, height, clean_seed(seed), theme, index(ground))

    def another(self) -> Self:
        """A world like this one, from a new seed. A given grid comes back unedited, with the same objects."""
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

    def zone(self, y: float) -> str | None:
        """The name of the zone that a row is in, such as "grotto", or None if the generator has none."""
        if not isinstance(self.source, BuiltInSource):
            return None
        return self.source.generator.zone(seed_number(self.seed), math.floor(y), self.bounds)

    @property
    def theme(self) -> Theme:
        """Can be replaced by one that has every block and wall in use. Renderers follow by themselves."""
        return self._theme

    @theme.setter
    def theme(self, given: AnyTheme) -> None:
        theme = Theme.of(given)
        if lost := _lost_names(self._theme, theme):
            try:
                self.source.check(theme)
                for region in self.packed_edits():
                    region.cells().check(theme)
            except BadValue as error:
                raise BadValue(f"{theme.path} lacks {', '.join(lost)}: {error}") from None
        self._theme, self._overland, self._flow = theme, None, Flow(self._regions)
        self._regions.clear_cache()  # default walls follow the theme

    @property
    def revision(self) -> int:
        """Grows with every edit that changes something."""
        return self._regions.revision

    def changes(self, since: int, *channels: str) -> list[Rect]:
        """Rectangles that hold every cell edited after that revision, in these channels or in any.

        Each edit gives its own rectangle, but a reader that has fallen far behind gets whole regions.
        """
        names = [known.name for known in CHANNELS]
        for channel in channels:
            if channel not in names:
                raise BadValue(f"there is no channel {channel!r}; {suggest(channel, names)}")
        return self._regions.changes(since, channels or names)

    def packed_edits(self) -> list[Packed]:
        """For a save: every edited region as it is now. Later edits leave these copies alone."""
        return self._regions.packed_edits()

    def block(self, x: int, y: int) -> int:
        """The block of one cell. Outside the map it is air."""
        x, y = index(x), index(y)
        inside = 0 <= x < self.width and 0 <= y < self.bounds.height
        return self._regions.value("blocks", x, y) if inside else Block.AIR

    def wall(self, x: int, y: int) -> int:
        """The wall of one cell, or the heaviest if it has a mix. Outside the map it is `Wall.NONE`."""
        x, y = index(x), index(y)
        inside = 0 <= x < self.width and 0 <= y < self.bounds.height
        return self._regions.value("walls", x, y) if inside else NO_WALL

    def anchor(self, x: int, y: int) -> tuple[int, int]:
        """The cell that holds the block which shows here. Only a prop of several cells makes that another."""
        cells = self.drawn_cells(Rect(index(x), index(y), 1, 1))
        if not self._theme.large_props[block := cells.blocks.item()]:
            return x, y
        row, column = divmod(cells.grids["parts"].item(), MAX_PROP_SIDE)
        anchor_column, anchor_row = self._theme.blocks[block].anchor
        return x - column + anchor_column, y - row + anchor_row

    def set_block(self, x: int, y: int, block: int | str) -> None:
        """Place a block, by id or name. The wall stays, and a solid block takes the place of any liquid."""
        x, y, block = index(x), index(y), self._theme.block_id(block)
        if self._may_have_liquid and self.level(x, y):
            self.fill(x, y, 1, 1, block)
        else:
            self._set("blocks", x, y, block)

    def set_wall(self, x: int, y: int, wall: int | str | None) -> None:
        """Place a pure wall, by id or name, or take it away with None."""
        self._set("walls", index(x), index(y), self._theme.wall_id(wall))

    def fill(self, x: int, y: int, width: int, height: int, block: int | str) -> None:
        """Set the blocks of a rectangle, clipped to the map."""
        self._write(BLOCKS, self._clipped(x, y, width, height), self._theme.block_id(block))

    def fill_walls(self, x: int, y: int, width: int, height: int, wall: int | str | None) -> None:
        """Set the walls of a rectangle, clipped to the map."""
        self._write(WALLS, self._clipped(x, y, width, height), self._theme.wall_id(wall))

    def set_blocks(self, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of block ids or names with its top left cell at (x, y), clipped to the map."""
        self._set_grid(BLOCKS, x, y, grid, self._theme.block_id)

    def set_walls(self, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of wall ids, names or None with its top left at (x, y), clipped to the map."""
        self._set_grid(WALLS, x, y, grid, self._theme.wall_id)

    def set_weights(self, x: int, y: int, weights: ArrayLike) -> None:
        """Mix walls by a [y, x, wall] grid with its top left cell at (x, y), clipped to the map.

        The numbers may be any from 0 up, and are scaled to add to 255. All zero leaves a cell as it is.
        """
        shares, count = as_array(weights, WEIGHTS.name), len(self._theme.walls)
        if shares.shape[2:] != (count,):
            raise BadValue(
                f"the weights must have the shape (height, width, {count}), with a number for each wall of "
                f"the theme, not {shares.shape}"
            )
        area = Rect(index(x), index(y), shares.shape[1], shares.shape[0])
        check_area(area.width, area.height)
        cells = weighted_cells(shares, area, self._theme)
        if (left_alone := cells.walls == NO_WALL).any():
            old = self._regions.cells(area, WALL_CHANNELS)
            np.copyto(cells.walls, old.walls, where=left_alone)
            if WEIGHTS.name in old.grids:
                kept = with_wall_count(old.grids[WEIGHTS.name], count) * left_alone[..., None]
                cells.grids[WEIGHTS.name] = kept | cells.grids.get(WEIGHTS.name, np.uint8(0))
        self._write_cells(cells, WALL_CHANNELS)

    def paint(
        self, x: float, y: float, radius: float, wall: int | str, strength: float = 1, hardness: float = 0.5
    ) -> None:
        """One dab of a round brush about the point (x, y). Cells that have no wall stay open.

        `strength` is the share of the way to the pure wall that cells go. They get all of that out to
        `hardness` times the radius, and from there it fades to nothing.
        """
        brush = Brush(x, y, radius, self._theme.wall_id(wall), strength, hardness)
        area = self._clipped(*brush.area)
        if area.area:
            cells = self._regions.cells(area, WALL_CHANNELS)
            brush.paint(cells, len(self._theme.walls))
            self._write_cells(cells, WALL_CHANNELS)

    def pour(
        self, x: int, y: int, width: int, height: int, liquid: int | str | None, level: int = FULL
    ) -> None:
        """Fill the open cells of a rectangle with a liquid, by id or name, to a level. None drains."""
        if not 0 <= index(level) <= FULL:
            raise BadValue(f"a level must be from 0 to {FULL}, which is a full cell, not {level}")
        area = self._clipped(x, y, width, height)
        pour(self._regions, area, self._theme.liquid_id(liquid), level, self._theme)

    def flow(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> bool:
        """Move the liquids of a rectangle by one step, with its edges as walls. Returns whether any moved."""
        area = self._area(x, y, width, height) & self.bounds
        return self.has_liquid and self._flow.step(area, self._theme)

    @property
    def has_liquid(self) -> bool:
        """False until the world is given any liquid, by its generator or by an edit."""
        return self._regions.has_liquid or self.source.gives_liquid

    @property
    def _may_have_liquid(self) -> bool:
        """A user's generator may give its first liquid in the very region that an edit makes it generate."""
        return self.has_liquid or isinstance(self.source, FunctionSource)

    def liquid(self, x: int, y: int) -> int:
        """The liquid of one cell, or 0."""
        x, y = index(x), index(y)
        return self._regions.value("liquids", x, y) if self.bounds.holds(Rect(x, y, 1, 1)) else 0

    def level(self, x: int, y: int) -> int:
        """How full of liquid one cell is, from 0 to 255."""
        x, y = index(x), index(y)
        return self._regions.value("levels", x, y) if self.bounds.holds(Rect(x, y, 1, 1)) else 0

    def set_cells(self, cells: Cells) -> None:
        """Put back exactly what `cells` gave, in every channel and as one edit. It is clipped to the map."""
        if not cells.grids.keys() >= {BLOCKS.name, WALLS.name}:
            raise BadValue(
                "set_cells needs both blocks and walls; for one alone, use set_blocks or set_walls"
            )
        cells.check(self._theme)
        cells.check_weights()
        cells.check_levels()
        self._write_cells(cells, CHANNELS)

    def cells(self, area: Rect) -> Cells:
        """The caller's own copy of every channel. Outside the map there is air and no wall."""
        check_area(area.width, area.height)
        return self._regions.cells(area)

    def drawn_cells(self, area: Rect) -> Cells:
        """Like `cells`, but a large prop is in every cell that it covers, and a grid of "parts" says how."""
        cells = self.cells(area)
        if reach := self._theme.prop_reach:
            around = self._regions.cells(area.grown(reach), [BLOCKS]).blocks
            cells.grids["blocks"], cells.grids["parts"] = spread_props(around, self._theme)
        return cells

    def blocks(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] block ids. Like every grid, it is the caller's own, and by default the whole map."""
        return self._regions.cells(self._area(x, y, width, height), [BLOCKS]).blocks

    def walls(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] wall ids."""
        return self._regions.cells(self._area(x, y, width, height), [WALLS]).walls

    def liquids(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] liquid ids, with 0 for none."""
        return self._regions.cells(self._area(x, y, width, height), [LIQUIDS]).liquids

    def levels(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] amounts of liquid, from 0 to 255."""
        return self._regions.cells(self._area(x, y, width, height), [LEVELS]).levels

    def weights(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x, wall] weights, which add to 255. A cell with no wall reads as wall 0."""
        cells = self._regions.cells(self._area(x, y, width, height), WALL_CHANNELS)
        return cells.weights(range(len(self._theme.walls)))

    def blendmap(
        self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None, *, plane: int = 0
    ) -> Grid:
        """[y, x, 3] wall weights. Plane 0 is R stone, G gold, B obsidian; each further one has three more."""
        if not 0 <= plane < (planes := plane_count(len(self._theme.walls))):
            raise BadValue(f"plane must be from 0 to {planes - 1} with this theme's walls, not {plane}")
        return pack(self._regions.cells(self._area(x, y, width, height), WALL_CHANNELS), plane)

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

    def chunk(self, cx: int, cy: int) -> Chunk:
        return Chunk(cx, cy, self._regions.cells(Rect(index(cx) * CHUNK, index(cy) * CHUNK, CHUNK, CHUNK)))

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

    def _unedited(self, area: Rect) -> Cells:
        return self.source.cells(area, self._theme)

    def _top_layer(self, left: int, right: int) -> Grid:
        return self._unedited(Rect(left, self.ground, right - left, 1)).blocks.ravel()

    def _set(self, channel: str, x: int, y: int, value: int) -> None:
        if not (0 <= x < self.width and 0 <= y < self.bounds.height):
            raise IndexError(f"({x}, {y}) is outside this {self.width}x{self.height or 'inf'} world")
        self._regions.set_value(channel, x, y, value)

    def _set_grid(
        self, channel: Channel, x: int, y: int, grid: ArrayLike, id_of: Callable[[Any], int]
    ) -> None:
        values = as_array(grid, channel.name)
        area = Rect(index(x), index(y), values.shape[1], values.shape[0])
        check_area(area.width, area.height)
        if values.dtype.kind in "UO":
            # As objects, the numbers among the names stay numbers.
            given = np.asarray(grid, object)
            if not all(
                isinstance(one, str | Integral) or (one is None and channel is WALLS) for one in given.flat
            ):
                raise BadValue(f"the {channel.name} must be whole numbers or names")
            values = np.vectorize(id_of, [np.uint8])(given)
        self._write(channel, area, channel.checked(values, area, self._theme))

    def _write(self, channel: Channel, area: Rect, values: Grid | int) -> None:
        """Set one channel. Cells that are given a wall become pure, and those given a solid block, dry."""
        edit = {channel: values}
        if channel is WALLS:
            edit[WEIGHTS] = 0
        elif channel is BLOCKS and self._may_have_liquid:
            edit |= displaced(self._regions, area, values, self._theme)
        self._regions.write(area, edit)

    def _write_cells(self, cells: Cells, channels: Iterable[Channel]) -> None:
        self._regions.write(cells.area, {one: cells.grids.get(one.name, one.empty) for one in channels})

    def _area(self, x: int, y: int, width: int | None, height: int | None) -> Rect:
        """The rectangle that a read asks for. A side that is left out reaches to the map's edge."""
        if height is None and self.height is None:
            raise BadValue("an endless world has no whole; ask for a region: x, y, width, height")
        x, y = index(x), index(y)
        width = max(self.width - x, 0) if width is None else index(width)
        height = max(self.bounds.height - y, 0) if height is None else index(height)
        check_area(width, height)
        return Rect(x, y, width, height)

    def _clipped(self, x: int, y: int, width: int, height: int) -> Rect:
        if width < 0 or height < 0:
            check_area(width, height)  # which refuses it; clipping would hide the mistake
        area = Rect(index(x), index(y), index(width), index(height)) & self.bounds
        check_area(area.width, area.height)
        return area


def _lost_names(old: Theme, new: Theme) -> list[str]:
    """The names of the ids that the old theme has and the new one lacks."""
    return [
        name
        for channel in CHANNELS
        if channel.ids
        for name, number in channel.ids(old).items()
        if number not in channel.ids(new).values()
    ]
