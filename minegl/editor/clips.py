"""Clips: rectangles that have been copied from a world, with their objects.

A clip is itself a small world. So the clipboard and the stamps are ordinary saves, which every editor can
read, and loading one matches its blocks, walls and liquids to the editor's theme by name.
"""

import re
from dataclasses import replace
from pathlib import Path

import numpy as np

from minegl import Block, MapObject, MineglError, Theme, World, load, read_state, save
from minegl.editor.history import History
from minegl.files.atomic import explaining
from minegl.files.formats import SAVE
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL
from minegl.world.cells import Cells
from minegl.world.channels import BLOCKS, declared, with_channels
from minegl.world.objects import cells_covered, moved, to_world

MAX_CLIP = 2**24  # Cells.
VERTICAL, HORIZONTAL = 0, 1  # The axis of a [y, x] grid that each flip reverses.
LONE_OBJECT = "lone object"  # The state of a clipboard that holds one object, and whose cells mean nothing.


def check_size(area: Rect) -> None:
    if area.area > MAX_CLIP:
        raise MineglError(f"a selection can have {MAX_CLIP:,} cells at most; drag a smaller one")


def copy_of(world: World, area: Rect) -> World:
    """A clip of a rectangle, and of the objects that lie wholly in it."""
    clip = world.resized(*area)
    clip.objects = [one for one in clip.objects if clip.bounds.holds(cells_covered(one))]
    clip.origin = clip.editor_camera = None
    return clip


def clear(history: History, area: Rect) -> None:
    """Take away all that `copy_of` copies. Under the ground a plain wall stays, or the sky would show."""
    world, cells = history.world, Cells.empty(area)
    is_underground = np.arange(area.y, area.bottom)[:, None] >= world.ground
    cells.place_wall(is_underground & (world.walls(*area) != NO_WALL), 0)
    history.remember(area)
    world.set_cells(cells)
    world.objects = [one for one in world.objects if not area.holds(cells_covered(one))]


def put(history: History, clip: World, area: Rect, *, with_air: bool) -> None:
    """Write a clip over a rectangle of its size. Without `with_air`, its empty cells change nothing."""
    world, cells = history.world, clip.cells(clip.bounds)
    cells.area, cells.channels = area, with_channels(world.channels, declared(clip.channels))
    cells.tidy_liquids(world.theme)  # A block that was open in the clip's own theme may be solid in this one.
    if not with_air:
        under, is_empty = world.cells(area), (cells.blocks == Block.AIR) & (cells.liquids == 0)
        cells.write(area, {channel: under.grid(channel) for channel in cells.channels.values()}, is_empty)
    history.remember(area)
    world.set_cells(cells)
    put_objects(world, clip, area.x, area.y)


def put_objects(world: World, clip: World, dx: int, dy: int) -> None:
    """Add copies of a clip's objects. One keeps its id only if no other has that."""
    taken = {one.id for one in world.objects}
    for one in clip.objects:
        world.objects.append(replace(moved(one, dx, dy), id=None if one.id in taken else one.id))


def flip(clip: World, axis: int) -> None:
    """Turn a clip into its mirror image."""
    cells = clip.cells(clip.bounds).flipped(axis)
    _move_anchors(cells, clip.theme, axis)
    clip.set_cells(cells)
    clip.objects = [_mirrored(one, clip.bounds, axis) for one in clip.objects]


def _move_anchors(cells: Cells, theme: Theme, axis: int) -> None:
    """A large prop is not flipped itself, so its anchor must move for it to cover the mirrored cells."""
    grids = [grid for channel, grid in cells.by_channel() if channel is BLOCKS or channel.with_block]
    for y, x in np.argwhere(theme.large_props.take(cells.blocks)).tolist():
        prop = theme.blocks[cells.blocks.item(y, x)]
        (width, height), (column, row) = prop.size, prop.anchor
        new_x, new_y = (
            (x + 2 * column - width + 1, y) if axis == HORIZONTAL else (x, y + 2 * row - height + 1)
        )
        if cells.area.holds(Rect(new_x, new_y, 1, 1)) and cells.blocks[new_y, new_x] == Block.AIR:
            for grid in grids:
                grid[[y, new_y], [x, new_x]] = grid[[new_y, y], [new_x, x]]


def _mirrored(thing: MapObject, bounds: Rect, axis: int) -> MapObject:
    """A box is placed by its top left corner, so the mirror image of another corner becomes its place."""
    width, height = (0, 0) if thing.points else (thing.width, thing.height)
    if axis == HORIZONTAL:
        x, y = to_world(thing, width, 0)
        x, points = bounds.width - x, [(-across, down) for across, down in thing.points]
    else:
        x, y = to_world(thing, 0, height)
        y, points = bounds.height - y, [(across, -down) for across, down in thing.points]
    return replace(thing, x=x, y=y, points=points, angle=0 - thing.angle)


class ClipFiles:
    """The clipboard and the stamps, in the user's data folder."""

    def __init__(self, folder: Path) -> None:
        self._clipboard, self._stamps = folder / f"clipboard{SAVE}", folder / "stamps"

    def write_clipboard(self, clip: World, state: str | None = None) -> None:
        with explaining("write", self._clipboard):
            self._clipboard.unlink(missing_ok=True)  # `save` would refuse to replace a damaged one.
        save(clip, self._clipboard, state=state)

    def write_lone_object(self, thing: MapObject, theme: Theme) -> None:
        clip = World.from_blocks([[Block.AIR]], walls=[[NO_WALL]], theme=theme)
        clip.objects = [thing]
        self.write_clipboard(clip, LONE_OBJECT)

    def has_lone_object(self) -> bool:
        return bool(read_state(self._clipboard) == LONE_OBJECT)

    def read_clipboard(self, theme: Theme) -> World:
        if not self._clipboard.exists():
            raise MineglError("there is nothing to paste; select something, and copy it with Ctrl-C")
        return load_clip(self._clipboard, theme)

    def stamps(self) -> list[Path]:
        return sorted(self._stamps.glob(f"*{SAVE}"))

    def add_stamp(self, name: str, clip: World) -> Path:
        if not re.fullmatch(r"[\w -]{1,60}", name):
            raise MineglError("a stamp's name is up to 60 letters, digits, spaces and hyphens")
        if (path := self._stamps / f"{name}{SAVE}").exists():
            raise MineglError(f"there is a stamp called {name} already; choose another name")
        self._stamps.mkdir(exist_ok=True)
        save(clip, path)
        return path


def load_clip(path: Path, theme: Theme) -> World:
    clip = load(path, theme=theme)
    check_size(clip.bounds)
    return clip
