"""The editor's tools, their settings, and the stroke that each begins."""

from dataclasses import replace
from enum import Enum
from pathlib import Path

import numpy as np

from minegl import Block, Liquid, MapObject, Shape, Wall, World
from minegl.editor import clips, shapes, soft_strokes
from minegl.editor.fill import fill
from minegl.editor.history import History
from minegl.editor.objects import MoveStroke, PlaceStroke, ReshapeStroke, handle_at, object_at
from minegl.editor.palette import Swatch, swatches
from minegl.editor.selection import MoveSelectionStroke, Selection, SelectStroke, centred
from minegl.editor.soft_strokes import Softness, SoftStroke
from minegl.editor.strokes import LineStroke, PencilStroke, RectangleStroke, Stroke
from minegl.errors import MineglError
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.theme.materials import BlockType
from minegl.world.channels import BARE, BLOCKS, LIQUIDS, SHAPES, WALLS, Channel
from minegl.world.objects import cells_covered, moved

MAX_SIZE = 128  # Blocks.
SIZE_STEP = 1.25  # The factor by which a key changes the size.
BLUR = 0.1  # The radius of smoothing, as a share of the brush's size.


class Tool(Enum):
    """Each one's value is its key."""

    BRUSH = "B"
    SMOOTH = "M"
    ERASE = "E"
    PENCIL = "P"
    LINE = "L"
    RECTANGLE = "R"
    FILL = "F"
    EYEDROPPER = "I"
    OBJECTS = "O"
    SELECT = "V"
    STAMP = "K"
    DECOR = "N"


class Toolbox:
    def __init__(self, history: History) -> None:
        self.tool = Tool.PENCIL
        self.softness = Softness()
        self.pencil_size, self.decor_size = 1, 8
        self.hollow = False
        """Whether a rectangle is only a border."""
        self.see_walls = False
        """Whether blocks are drawn only as outlines. It follows the choice between walls and the rest."""
        self._channel = BLOCKS
        self._chosen: dict[Channel, int] = {
            BLOCKS: Block.STONE.value,
            SHAPES: Shape.BOTTOM_RIGHT.value,
            WALLS: Wall.STONE.value,
            LIQUIDS: Liquid.WATER.value,
        }
        self.begin_world(history)

    def begin_world(self, history: History) -> None:
        """Start on another world. The settings stay, but nothing that belongs to a world or its theme."""
        self.history, self.selection = history, Selection(history)
        self.selected: int | None = None
        """An index into the world's objects."""
        self.stamp: World | None = None
        self.stamp_path: Path | None = None

    @property
    def swatch(self) -> Swatch:
        """The chosen one, or the first if the theme lacks that."""
        theme, block = self.history.world.theme, self._chosen[BLOCKS]
        if not theme.solid[block]:  # Only a solid block has a shape.
            block = int(theme.solid.argmax())
        chosen, known = (
            Swatch(self._channel, self._chosen[self._channel], block),
            swatches(theme, self._channel),
        )
        return chosen if chosen in known else next(iter(known))

    @property
    def wall(self) -> int:
        """The wall that was chosen last."""
        return self._chosen[WALLS]

    @property
    def selected_object(self) -> MapObject | None:
        objects = self.history.world.objects
        return objects[self.selected] if self.selected is not None and self.selected < len(objects) else None

    @property
    def large_prop(self) -> BlockType | None:
        """The prop of several cells that a click would place, if any."""
        theme, swatch = self.history.world.theme, self.swatch
        is_large = self.tool is Tool.PENCIL and swatch.channel is BLOCKS and theme.large_props[swatch.id]
        return theme.blocks[swatch.id] if is_large else None

    @property
    def is_soft(self) -> bool:
        return self.tool in (Tool.BRUSH, Tool.SMOOTH) or (self.tool is Tool.ERASE and self._channel is WALLS)

    @property
    def least_size(self) -> float:
        """A size is a multiple of this: one texel for a soft tool, and one block for the others."""
        return 1 / self.history.world.blend_scale if self.is_soft else 1

    @property
    def size(self) -> float:
        if self.tool is Tool.DECOR:
            return self.decor_size
        return self.softness.size if self.is_soft else self.pencil_size

    @size.setter
    def size(self, size: float) -> None:
        size = min(max(round(size / self.least_size), 1) * self.least_size, MAX_SIZE)
        if self.is_soft:
            self.softness.size = size
        elif self.tool is Tool.DECOR:
            self.decor_size = round(size)
        else:
            self.pencil_size = round(size)

    def grow(self, direction: int) -> None:
        self.size += direction * max(abs(self.size * SIZE_STEP**direction - self.size), self.least_size)

    def choose_tool(self, tool: Tool) -> None:
        if tool in (Tool.BRUSH, Tool.SMOOTH):
            wall = Swatch(WALLS, self._chosen[WALLS])
            self.choose(Swatch(WALLS, 0) if wall.is_empty else wall)
        if tool is not self.tool:
            self.deselect()
        self.tool = tool

    def choose_stamp(self, path: Path | None) -> None:
        self.stamp = clips.load_clip(path, self.history.world.theme) if path else None
        self.stamp_path = path

    def choose_channel(self, channel: Channel) -> None:
        """Go back to the swatch that was last chosen there. For walls, take up the brush."""
        self.choose(Swatch(channel, self._chosen[channel]))
        if channel is WALLS:
            self.choose_tool(Tool.BRUSH)

    def choose(self, swatch: Swatch) -> None:
        """Choose a swatch, and if the tool cannot paint with it, one that can."""
        if swatch.channel is not self._channel:
            self.see_walls = swatch.channel is WALLS
        self._channel, self._chosen[swatch.channel] = swatch.channel, swatch.id
        if self.tool not in (Tool.PENCIL, Tool.LINE, Tool.RECTANGLE, Tool.FILL):
            self.deselect()
            self.tool = Tool.BRUSH if swatch.channel is WALLS and not swatch.is_empty else Tool.PENCIL

    def pick(self, point: Point) -> None:
        """Choose what is seen at a point: its wall while walls are worked on, or else its liquid or block."""
        world, cell = self.history.world, shapes.cell_at(point)
        if world.bounds.holds(cell):
            channel = LIQUIDS if world.liquid(cell.x, cell.y) else BLOCKS
            if self.see_walls or self._channel is WALLS:
                channel = WALLS
            if channel is BLOCKS:  # A large prop is stored in only one of its cells.
                cell = Rect(*world.anchor(cell.x, cell.y), 1, 1)
            self.choose(Swatch(channel, world.cells(cell).grid(channel).item()))

    def deselect(self) -> None:
        self.selected = None
        self.selection.select(None)

    def delete(self) -> None:
        """Delete the selected rectangle or object."""
        if self.selection.area:
            self.selection.delete()
        elif self.selected is not None and self.selected_object:
            del self.history.world.objects[self.selected]
            self.selected = None

    def duplicate(self) -> None:
        """Put a copy of the selected object or rectangle beside it, and select the copy."""
        if thing := self.selected_object:
            objects = self.history.world.objects
            objects.append(replace(moved(thing, 1, 1), id=None))
            self.selected = len(objects) - 1
        else:
            area = self.selection.needed_area()
            clip = clips.copy_of(self.history.world, area)
            self.selection.paste(clip, (area.right + area.width / 2, area.y + area.height / 2))

    def paste_object(self, clip: World, middle: Point) -> None:
        """Add a clip's only object about a point, and select it."""
        self.choose_tool(Tool.OBJECTS)
        world, old = self.history.world, cells_covered(clip.objects[0])
        new = centred(old, middle)
        clips.put_objects(world, clip, new.x - old.x, new.y - old.y)
        self.selected = len(world.objects) - 1

    def slope_steps(self) -> None:
        area = self.selection.needed_area()
        self.history.remember(area)
        self.history.world.smooth(*area)

    def flip(self, axis: int) -> None:
        """Flip the stamp while that is the tool, and otherwise the selection."""
        if self.tool is Tool.STAMP and self.stamp:
            clips.flip(self.stamp, axis)
        else:
            self.selection.flip(axis)

    def begin(self, point: Point, *, erasing: bool, margin: float) -> Stroke:
        """Start a stroke. `margin` is how many blocks beside an object still count as a click on it."""
        history, size = self.history, round(self.size)
        swatch = self.swatch.eraser if erasing or self.tool is Tool.ERASE else self.swatch
        if self.is_soft:
            return SoftStroke(history, self.softness, self._target(erasing=swatch.is_empty))
        match self.tool:
            case Tool.PENCIL if self.large_prop and not erasing:  # A drag would pile them on each other.
                swatch.put(history, shapes.cell_at(point), np.ones((1, 1), bool))
            case Tool.PENCIL | Tool.ERASE:
                return PencilStroke(history, swatch, size)
            case Tool.LINE:
                return LineStroke(history, swatch, size, point, point)
            case Tool.RECTANGLE:
                return RectangleStroke(history, swatch, size if self.hollow else None, point, point)
            case Tool.OBJECTS:
                return self._grab(point, margin, erasing=erasing)
            case Tool.DECOR:
                return PencilStroke(history, Swatch(BARE, int(erasing)), size)
            case Tool.SELECT:
                return self._select(point, erasing=erasing)
            case Tool.STAMP if not erasing:
                return self._stamp(point)
            case Tool.FILL:
                fill(history, point, swatch)
            case Tool.EYEDROPPER:
                self.pick(point)
        return Stroke()

    def _target(self, *, erasing: bool) -> soft_strokes.Target:
        if self.swatch.is_empty:
            return soft_strokes.unpainted
        if erasing:
            return soft_strokes.without(self.swatch.id)
        if self.tool is Tool.SMOOTH:
            return soft_strokes.blurred(max(self.size * BLUR, 1 / self.history.world.blend_scale))
        return soft_strokes.pure(self.swatch.id)

    def _select(self, point: Point, *, erasing: bool) -> Stroke:
        area = self.selection.area
        if area and area.holds(shapes.cell_at(point)) and not erasing:
            return MoveSelectionStroke(self.selection, point)
        return SelectStroke(self.selection, point)

    def _stamp(self, point: Point) -> Stroke:
        """Until the button comes up, the stamp can still be dragged."""
        if not self.stamp:
            raise MineglError("choose a stamp first; to make one, select a rectangle and press Keep as stamp")
        selection = Selection(self.history)
        selection.with_air = self.selection.with_air
        selection.paste(self.stamp, point)
        return MoveSelectionStroke(selection, point)

    def _grab(self, point: Point, margin: float, *, erasing: bool) -> Stroke:
        world, last = self.history.world, self.selected_object
        handle = handle_at(last, point, margin) if last and not erasing else None
        if handle is not None and self.selected is not None:
            return ReshapeStroke(world, self.selected, handle, point)
        self.selected = object_at(world, point, margin)
        if erasing:
            self.delete()
            return Stroke()
        if self.selected is not None:
            return MoveStroke(world, self.selected, point)
        self.selected = len(world.objects)
        return PlaceStroke(world, last.kind if last else "", point)
