"""What `minegl edit` does to a world: strokes, undo, the clipboard and resizing."""

from collections.abc import Callable
from dataclasses import replace
from math import floor, inf
from typing import TYPE_CHECKING

import numpy as np

from minegl import MineglError, World
from minegl.editor import clips
from minegl.editor.document import Document
from minegl.editor.file_editor import FileEditor
from minegl.editor.history import TILE, History
from minegl.editor.questions import Action
from minegl.editor.shapes import cell_at
from minegl.editor.strokes import Stroke
from minegl.editor.toolbox import Tool, Toolbox
from minegl.kit import toggled
from minegl.kit.stage import FLOW_TICKS
from minegl.limits import MIN_ZOOM
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.render.cameras.perspective import WalkCamera
from minegl.render.frame import DEFAULT_LAYERS
from minegl.theme.blocks import NO_WALL
from minegl.world.sources import BuiltInSource

if TYPE_CHECKING:
    from minegl import Renderer

GRAB_MARGIN = 8  # A click this many pixels beside an object or a handle still takes hold of it.
OVER_WALLS = {"blocks", "decor", "liquids", "light"}  # The layers that are left out to show the walls.
MOST_FITTED_ZOOM = 48
FLOW_REACH = 128  # Liquids flow this many blocks each way from the camera.


class Editor(FileEditor):
    def __init__(self, world: World, document: Document) -> None:
        self.toolbox = Toolbox(History(world))
        super().__init__(world, document)
        self.clip_files = clips.ClipFiles(document.data_folder)
        self.shown.discard("light")
        self.stroke: Stroke | None = None
        self.regular = False
        """Whether Shift is held, which makes lines straight and rectangles square."""
        self.draw_gui: Callable[[tuple[int, int]], None] = lambda resolution: None
        self._path: list[Point] = []  # Where the pointer has been since the stroke was last extended.
        self._compiled_for: object = None

    def begin(self, world: World) -> None:
        super().begin(world)
        self.toolbox.begin_world(self.history)
        self.flowing = False
        is_blank = isinstance(world.source, BuiltInSource) and world.source.name == "empty"
        self.wants_whole_map = is_blank and not world.editor_camera
        """Whether the next frame is to fit the map into the window."""

    def perform(self, action: Action) -> None:
        """Carry out a command from a key or a button, as one step to undo. A failure is shown."""
        self.release()
        with self.reporting():
            action()
        self.history.end_step()

    # Strokes. Points are in blocks.

    def press(self, point: Point, *, erasing: bool = False) -> None:
        self.release()
        with self.reporting():
            self.stroke = self.toolbox.begin(point, erasing=erasing, margin=GRAB_MARGIN / self.camera.zoom)
            self._path = [point, point]

    def move(self, point: Point) -> None:
        if self.stroke and point != self._path[-1]:
            self._path.append(point)

    def release(self) -> None:
        self._extend_stroke()
        if self.stroke:
            with self.reporting():
                self.stroke.finish()
        self.stroke = None
        super().release()

    def cancel(self) -> None:
        """Take back the stroke that is under way, and let go of what is selected."""
        if self.stroke:
            self.history.cancel_step()
        self.stroke = None
        self.toolbox.deselect()

    def undo(self) -> None:
        self._undo_or_redo(self.history.undo)

    def redo(self) -> None:
        self._undo_or_redo(self.history.redo)

    def switch_flow(self) -> None:
        """All that flows between switching on and off is one step to undo."""
        self.release()
        self.flowing = not self.flowing

    def _undo_or_redo(self, action: Action) -> None:
        self.flowing, count = False, len(self.world.objects)
        self.perform(action)
        self.toolbox.selection.drop_if_floating()
        self._follow_history()
        if len(self.world.objects) != count:  # The selected index would now mean another object.
            self.toolbox.selected = None

    def _extend_stroke(self) -> None:
        if self.stroke and len(self._path) > 1:
            with self.reporting():
                self.stroke.extend(self._path, regular=self.regular)
            del self._path[:-1]

    # Commands, for `perform`.

    def select_all(self) -> None:
        self.toolbox.choose_tool(Tool.SELECT)
        self.toolbox.selection.select(self.world.bounds)

    def copy(self) -> None:
        """Copy the selected object or rectangle."""
        if thing := self.toolbox.selected_object:
            self.clip_files.write_lone_object(thing, self.world.theme)
            self.tell("Copied the object")
        else:
            self.clip_files.write_clipboard(clip := self.toolbox.selection.copy())
            self.tell(f"Copied {clip.width} \u00d7 {clip.height} cells")

    def cut(self) -> None:
        self.copy()
        self.toolbox.delete()

    def paste(self, middle: Point | None = None) -> None:
        """Paste about a point, or else in the middle of the view."""
        clip = self.clip_files.read_clipboard(self.world.theme)
        middle = middle or (self.camera.x, self.camera.y)
        if self.clip_files.has_lone_object():
            self.toolbox.paste_object(clip, middle)
        else:
            self.toolbox.choose_tool(Tool.SELECT)
            self.toolbox.selection.paste(clip, middle)

    def resize(self, area: Rect) -> None:
        """Make a rectangle the whole map. New cells above it are sky, and others get the nearest wall."""
        self.note_camera()
        world, kept = self.world.resized(*area), area & self.world.bounds
        if kept.area and kept != area:
            margins = (kept.y - area.y, area.bottom - kept.bottom), (kept.x - area.x, area.right - kept.right)
            walls = np.pad(self.world.walls(*kept), margins, "edge")
            walls[: kept.y - area.y] = NO_WALL
            for part in world.bounds.without(kept.moved(-area.x, -area.y)):
                world.set_walls(part.x, part.y, walls[part.within(world.bounds)])
        self.history.replace_world(world)
        self._follow_history()

    def set_blend_scale(self, scale: int) -> None:
        try:
            self.world.blend_scale = scale
        except MineglError as error:  # Its cure is for programmers.
            raise MineglError(f"{str(error).partition(';')[0]}; draw over it with the pencil first") from None

    def crop(self) -> None:
        self.resize(self.toolbox.selection.needed_area() & self.world.bounds)

    def _follow_history(self) -> None:
        if self.world is not self.history.world:
            self.world = self.history.world
            self.toolbox.deselect()
            self.show_world()

    # Ticks and frames.

    def act(self) -> None:
        super().act()
        if self.flowing and not self.question and self.ticks % FLOW_TICKS == 0:
            area = cell_at((self.camera.x, self.camera.y)).grown(FLOW_REACH).aligned(TILE)
            self.history.remember(area)
            self.world.flow(*area)

    def place(self) -> str:
        """The editor also tells of the liquid and the walls under the pointer."""
        world, (x, y) = self.world, self.input.cell
        parts = [super().place()]
        if self.walker:
            return parts[0]
        if liquid := world.liquid(x, y):
            parts.append(world.theme.liquids[liquid].name)
        if world.wall(x, y) == NO_WALL:
            return "   ·   ".join([*parts, "no wall"])
        scale = world.blend_scale
        column, row = (floor(part * scale) % scale for part in self.input.mouse)
        weights = world.weights(x, y, 1, 1, scale=scale)[row, column].tolist()
        mix = sorted(zip(weights, (wall.name for wall in world.theme.walls), strict=True), reverse=True)
        shares = ", ".join(f"{name} {max(weight / 255, 0.01):.0%}" for weight, name in mix if weight)
        return "   ·   ".join([*parts, f"wall {shares}"])

    def drawn_layers(self) -> set[str]:
        layers = super().drawn_layers()
        return layers - OVER_WALLS if self.toolbox.see_walls and not self.walker else layers

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        if (wanted := (renderer, self.world.theme.path, self.world.blend_scale > 1)) != self._compiled_for:
            self._compiled_for = wanted
            self._compile_shaders(renderer, resolution)
        if self.wants_whole_map:
            self.wants_whole_map = False
            self._fit_map(resolution)
        self._extend_stroke()
        super().draw(renderer, resolution, blend)
        self.draw_gui(resolution)

    def _fit_map(self, resolution: tuple[int, int]) -> None:
        """Show all of the map between the panels. Of an endless one, show the whole width."""
        room, (_, _, width, height) = self.uncovered(resolution), self.world.bounds
        fitting = min(room.width / (width + 2), room.height / (height + 2) if self.world.height else inf)
        zoom = min(max(floor(fitting), MIN_ZOOM), MOST_FITTED_ZOOM)
        # The camera looks at the middle of the window, which is not the middle of the room.
        x = width / 2 - (room.x + room.width / 2 - resolution[0] / 2) / zoom
        self.camera = replace(self.camera, zoom=zoom)
        self.look_at(x, height / 2 if self.world.height else self.camera.y)

    def _compile_shaders(self, renderer: "Renderer", resolution: tuple[int, int]) -> None:
        """Draw unseen frames, so that no switch of layers or of view stalls, nor a world's first slope."""
        with_shapes = World.from_blocks([[0]], shapes=[[0]], theme=self.world.theme)
        with_shapes.blend_scale = self.world.blend_scale
        renderer.world = with_shapes
        renderer.draw(self.view(resolution), layers=self.drawn_layers())
        renderer.world = self.world
        for camera in (toggled(self.view(resolution)), WalkCamera(self.camera.x, self.camera.y)):
            renderer.draw(camera, layers=self.drawn_layers())
        for layers in (set(DEFAULT_LAYERS), set(DEFAULT_LAYERS) - OVER_WALLS):
            renderer.draw(self.view(resolution), layers=layers)
