"""What every part of a `World` builds on: its size, its theme, and reading and writing cells."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from minegl.errors import BadValue, suggest, whole_number
from minegl.limits import MAX_HEIGHT, check_area
from minegl.rect import Rect
from minegl.theme.theme import AnyTheme, Theme
from minegl.world.cells import Cells
from minegl.world.channels import (
    BLOCKS,
    BUILT_IN,
    CHANNELS,
    FINE,
    LIQUIDS,
    WALLS,
    Channel,
    Channels,
    Values,
    as_array,
    declared,
    with_ids,
)
from minegl.world.fine import needed_scale
from minegl.world.liquids import Flow
from minegl.world.objects import MapObject
from minegl.world.origin import Origin
from minegl.world.packing import Packed
from minegl.world.props import spread_props
from minegl.world.record import Record
from minegl.world.regions import Regions
from minegl.world.sources import BuiltInSource, FunctionSource, Source

if TYPE_CHECKING:
    from minegl.generators.overland import Overland


class BaseWorld:
    """The state of a world, and the methods that treat all channels alike."""

    def __init__(
        self,
        source: Source,
        width: int,
        height: int | None,
        seed: int | str,
        theme: Theme,
        ground: int,
        edits: Iterable[Packed] = (),
        channels: Channels = BUILT_IN,
        blend_scale: int = 1,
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
        self.editor_camera: tuple[float, float, float] | None = None
        """The x, y and zoom at which the editor last showed it. A save that has this also names its theme."""
        record = Record()
        if isinstance(source, FunctionSource):
            source.on_new_region = record.note_generated
            for region in source.stored():
                record.note_generated(region.area)
        self._regions = Regions(self.bounds, self._unedited, record, edits, channels)
        self._flow = Flow(self._regions)
        self._theme = theme
        self._blend_scale = blend_scale
        self._overland: Overland | None = None

    @property
    def theme(self) -> Theme:
        """Can be replaced by one that has every block, wall and liquid in use, under the same ids."""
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
        self._refuse_moved_ids(theme)
        self._theme, self._overland, self._flow = theme, None, Flow(self._regions)
        self._regions.clear_cache()  # default walls follow the theme

    def _refuse_moved_ids(self, theme: Theme) -> None:
        """Cells hold ids, so they would turn into other things if the new theme had dealt those out anew."""
        for channel in CHANNELS:
            for number, name in _moved_ids(channel, self._theme, theme).items():
                if self._uses(channel, number):
                    raise BadValue(
                        f"{theme.path} does not give the {channel.noun} {name!r} its id of {number}; keep "
                        "the ids as they were, or save the world and load it with this theme"
                    )

    def _uses(self, channel: Channel, number: int) -> bool:
        source, others = self.source, set(range(256)) - {number}
        if (
            isinstance(source, BuiltInSource)
            and number in source.generator.ids.get(channel.name, {}).values()
        ):
            return True
        return any(
            piece.cells().other_ids(channel.name, others) for piece in source.stored() + self.packed_edits()
        )

    @property
    def revision(self) -> int:
        """Grows with every edit that changes something."""
        return self._regions.record.revision

    @property
    def channels(self) -> Channels:
        """Every channel by name: the built-in ones, and then those that have been added."""
        return self._regions.channels

    def channel(self, name: str) -> Channel:
        """The channel of this name, which must exist."""
        if name not in self.channels:
            advice = suggest(str(name), self.channels)
            raise BadValue(f"there is no channel {name!r}, as add_channel would make; {advice}")
        return self.channels[name]

    def changes(self, since: int, *channels: str) -> list[Rect]:
        """Rectangles that hold every cell edited after that revision, in these channels or in any.

        Each edit gives its own rectangle, but a reader that has fallen far behind gets whole regions.
        """
        for name in channels:
            self.channel(name)
        return self._regions.changes(whole_number(since), channels or self.channels)

    def packed_edits(self) -> list[Packed]:
        """For a save: every edited region as it is now. Later edits leave these copies alone."""
        return self._regions.packed_edits()

    def cells(self, area: Rect) -> Cells:
        """The caller's own copy of every channel. Outside the map there is air and no wall."""
        return self._regions.cells(self._area(*area))

    def drawn_cells(self, area: Rect) -> Cells:
        """Like `cells`, but a large prop is in every cell that it covers, and a grid of "parts" says how."""
        cells = self.cells(area)
        if reach := self._theme.prop_reach:
            around = self._regions.cells(area.grown(reach), [BLOCKS]).blocks
            cells.grids["blocks"], cells.grids["parts"] = spread_props(around, self._theme)
        return cells

    def set_cells(self, cells: Cells) -> None:
        """Put back exactly what `cells` gave, in every channel and as one edit. It is clipped to the map."""
        if not cells.grids.keys() >= {BLOCKS.name, WALLS.name}:
            raise BadValue(
                "set_cells needs both blocks and walls; for one alone, use set_blocks or set_walls"
            )
        cells.check(self._theme)
        cells.check_weights()
        cells.check_levels()
        self._regions.add_channels(declared(cells.channels))  # They may come from another world.
        self._write_cells(cells, self.channels.values())
        self._raise_scale_for(cells)

    @property
    def has_liquid(self) -> bool:
        """False until the world is given any liquid, by its generator or by an edit."""
        return self._has(LIQUIDS)

    def _has(self, channel: Channel) -> bool:
        return channel.name in self._regions.used or channel.name in self.source.used

    def _raise_scale_for(self, cells: Cells) -> None:
        """Cells from another world, or from an earlier time, may be finer than `blend_scale` is now."""
        if FINE.name in cells.grids:
            self._blend_scale = needed_scale(cells.grids[FINE.name], self._blend_scale)

    def _unedited(self, area: Rect) -> Cells:
        return self.source.cells(area, self._theme)

    def _placed(
        self, channel: Channel, x: int, y: int, grid: ArrayLike, id_of: Callable[[Any], int] | None = None
    ) -> tuple[Rect, Values]:
        """The rectangle and the checked values of a caller's grid. With `id_of`, it may hold names."""
        values = as_array(grid, channel.name)
        area = Rect(whole_number(x), whole_number(y), values.shape[1], values.shape[0])
        check_area(area.width, area.height)
        if id_of:
            values = with_ids(grid, channel, id_of)
        return area, channel.checked(values, area, self._theme)

    def _write_cells(self, cells: Cells, channels: Iterable[Channel]) -> None:
        grids = {
            name: np.asarray(grid, self.channels[name].dtype)
            for name, grid in cells.grids.items()
            if name in self.channels
        }
        self._regions.write(cells.area, {one: grids.get(one.name, one.empty) for one in channels})

    def _area(self, x: int, y: int, width: int | None, height: int | None) -> Rect:
        """The rectangle that a read asks for. A side that is left out reaches to the map's edge."""
        if height is None and self.height is None:
            raise BadValue("an endless world has no whole; ask for a region: x, y, width, height")
        x, y = whole_number(x), whole_number(y)
        width = max(self.width - x, 0) if width is None else whole_number(width)
        height = max(self.bounds.height - y, 0) if height is None else whole_number(height)
        check_area(width, height)
        return Rect(x, y, width, height)

    def _clipped(self, x: int, y: int, width: int, height: int) -> Rect:
        if width < 0 or height < 0:
            check_area(width, height)  # which refuses it; clipping would hide the mistake
        area = Rect(whole_number(x), whole_number(y), whole_number(width), whole_number(height)) & self.bounds
        check_area(area.width, area.height)
        return area


def _moved_ids(channel: Channel, old: Theme, new: Theme) -> dict[int, str]:
    """The old ids, with their names, where the name has moved to another id or a name has moved to the id.

    An id whose name is simply replaced by a new one is the same thing in a new look, and has not moved.
    """
    if not channel.ids:
        return {}
    before, after = channel.ids(old), channel.ids(new)
    moves = [
        (before[name], after[name]) for name in before.keys() & after.keys() if before[name] != after[name]
    ]
    involved = {number for move in moves for number in move}
    return {number: name for name, number in before.items() if number in involved}


def _lost_names(old: Theme, new: Theme) -> list[str]:
    """The names of the ids that the old theme has and the new one lacks."""
    return [
        name
        for channel in CHANNELS
        if channel.ids
        for name, number in channel.ids(old).items()
        if number not in channel.ids(new).values()
    ]
