"""Keeps a canvas of walls and blocks, and a lit copy of it, up to date."""

from math import ceil, floor

from minegl.render.canvas import STRIP, Canvas
from minegl.render.frame import Frame, Scene, layer_defines
from minegl.render.gpu import Gpu
from minegl.render.quads import PAGE, UNSORTED
from minegl.world.rect import Rect

# Blocks past a cell's edge in which a change of it can be seen.
SHAPE_REACH = 1.75  # its blurred shadow, which falls away from the sun
LIGHT_REACH = 0.51
SORTING_ZOOM = 10  # under this, cutting the canvas up by cell costs more than it saves
VARIANTS = (), ("ALL_ROCK",), ("NO_ROCK",)  # in the order of the kinds of quad


class Painter:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._unlit, self._lit = Canvas(gpu), Canvas(gpu)
        self._style: tuple[object, ...] = ()
        self._defines: list[str] = []

    @property
    def zoom(self) -> float:
        """Of what is painted, or 0 if nothing is."""
        return self._unlit.zoom if self._unlit.painted.area else 0

    def forget(self) -> None:
        """Paint all anew next time. Call it whenever the resident cells are updated by anyone else."""
        self._unlit.forget()
        self._lit.forget()

    def paint(
        self, scene: Scene, frame: Frame, view: Rect, zoom: float, *, cubes: bool = False
    ) -> Canvas | None:
        """The canvas to show for these pixels, if the layers have any. With `cubes`, rims are square."""
        layers, counters = frame.layers, self._gpu.counters
        needed = cells_under(view.grown(STRIP), zoom).grown(2)
        changes = scene.resident.update(needed, frame.lights, lit="light" in layers)
        if self._style != (layers, cubes):
            self._style = layers, cubes
            self._defines = layer_defines(layers, "walls", "blendmap", "blocks")
            self.forget()
        if not self._defines:
            return None

        reshaped = [pixels_of(cells, zoom, SHAPE_REACH) for cells in changes.cells]
        if stale := self._unlit.scroll(view, zoom, reshaped):
            sort = zoom >= SORTING_ZOOM and "blocks" in layers
            defines = f"PAGE {PAGE}", *self._defines, *["CUBES"] * cubes
            programs = [
                scene.program("page", "terrain", *defines, *variant) for variant in VARIANTS[: 1 + 2 * sort]
            ]
            self._unlit.paint(programs, stale, scene.resident.rocks if sort else UNSORTED)
            counters.shaded_pixels += sum(part.area for part in stale)
        if "light" not in layers or "blendmap" in layers:  # weights are shown raw
            return self._unlit

        relit = [pixels_of(cells, zoom, LIGHT_REACH) for cells in changes.light if cells.area]
        if stale := self._lit.scroll(view, zoom, reshaped + relit):
            self._gpu.bind(picture=self._unlit.surface.texture)
            self._lit.paint([scene.program("page", "relight", f"PAGE {PAGE}", "LIGHT")], stale)
            counters.relit_pixels += sum(part.area for part in stale)
        return self._lit


def cells_under(pixels: Rect, zoom: float) -> Rect:
    x, y, width, height = pixels
    return Rect.between(floor(x / zoom), floor(y / zoom), ceil((x + width) / zoom), ceil((y + height) / zoom))


def pixels_of(cells: Rect, zoom: float, margin: float) -> Rect:
    left, top = floor((cells.x - margin) * zoom), floor((cells.y - margin) * zoom)
    return Rect.between(left, top, ceil((cells.right + margin) * zoom), ceil((cells.bottom + margin) * zoom))
