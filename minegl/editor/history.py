"""Undo and redo. A step keeps every channel of the tiles that it changed, and the list of objects."""

from dataclasses import dataclass

from minegl import MapObject, World
from minegl.rect import Rect
from minegl.world.cells import Cells

TILE = 32  # Cells are remembered in squares of this side.


@dataclass(eq=False)
class Step:
    """What the world held before a step, or after it once it has been undone."""

    tiles: list[Cells]
    objects: list[MapObject] | None
    """None if the step left the objects alone."""
    blend_scale: int
    other_world: World | None = None
    """If the step replaced the whole world, as resizing does, the one that is not in use."""

    def swap(self, world: World) -> World:
        """Give the world what this holds, and hold what the world had. Returns the world to go on with."""
        if other := self.other_world:
            other.theme, self.other_world = world.theme, world  # The theme may have been reloaded.
            return other
        for tile in self.tiles:
            tile.check(world.theme)  # A reloaded theme may lack a block, and half a step must not be undone.
        present = [world.cells(tile.area) for tile in self.tiles], world.blend_scale
        for tile in self.tiles:
            world.set_cells(tile)
        world.blend_scale = self.blend_scale
        self.tiles, self.blend_scale = present
        if self.objects is not None:
            self.objects, world.objects = world.objects, self.objects
        return world


class History:
    """Call `remember` before changing cells. To change an object, put a new one in its place in the list."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._saved: list[Step] | None = []  # The last step, if any, when the world was saved.
        self._start_step()

    @property
    def is_saved(self) -> bool:
        return self.done[-1:] == self._saved and not self.in_step

    @property
    def in_step(self) -> bool:
        """Whether there are changes that `end_step` has not yet gathered."""
        return self.world.revision != self._revision or self.world.objects != self._objects

    def mark_saved(self) -> None:
        self.end_step()
        self._saved = self.done[-1:]

    def mark_unsaved(self) -> None:
        self._saved = None

    def remember(self, area: Rect) -> None:
        for tile in self._tiles_over(area):
            if tile not in self._tiles:
                self._tiles[tile] = self.world.cells(tile)

    def before(self, area: Rect) -> Cells:
        """The cells as they were when this step began."""
        cells = self.world.cells(area)
        for tile in self._tiles_over(area):
            if tile in self._tiles:
                cells.paste(self._tiles[tile])
        return cells

    def end_step(self) -> None:
        """Gather all changes since the last step into a new one. If there are none, redo still works."""
        if step := self._gather():
            self.done.append(step)
            self.undone.clear()
        self._start_step()

    def replace_world(self, world: World) -> None:
        """Go on with another world, as one step."""
        self.end_step()
        self.done.append(Step([], None, world.blend_scale, self.world))
        self.undone.clear()
        self.world = world
        self._start_step()

    def cancel_step(self) -> None:
        if step := self._gather():
            step.swap(self.world)
        self._start_step()

    def undo(self) -> None:
        self._move(self.done, self.undone)

    def redo(self) -> None:
        self._move(self.undone, self.done)

    def _move(self, source: list[Step], target: list[Step]) -> None:
        self.end_step()
        if source:
            self.world = source[-1].swap(self.world)
            target.append(source.pop())
            self._start_step()

    def _gather(self) -> Step | None:
        tiles = [old for area, old in self._tiles.items() if old != self.world.cells(area)]
        objects = None if self.world.objects == self._objects else self._objects
        has_changed = tiles or objects is not None or self.world.blend_scale != self._blend_scale
        return Step(tiles, objects, self._blend_scale) if has_changed else None

    def _start_step(self) -> None:
        self._tiles: dict[Rect, Cells] = {}
        self._objects, self._revision = list(self.world.objects), self.world.revision
        self._blend_scale = self.world.blend_scale

    def _tiles_over(self, area: Rect) -> list[Rect]:
        return list((area.aligned(TILE) & self.world.bounds).tiles(TILE, TILE))
