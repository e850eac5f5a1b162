"""Keeps the canvas of walls and blocks up to date. Its spare picture is unlit, for when the light changes."""

from math import ceil, floor

from minegl.rect import Rect, merged
from minegl.render.frame import Frame, Scene, layer_defines
from minegl.render.gl.gpu import Gpu, Program
from minegl.render.terrain.canvas import STRIP, Canvas
from minegl.render.terrain.quads import PAGE, UNSORTED, Kind

# Blocks past a cell's edge in which a change of it can be seen.
SHADOW_REACH = 1.51  # its blurred shadow
SHADOW_FALL = 0.09, 0.23  # which lies away from the sun, as rock.glsl has it
FILTER_REACH = 0.51  # its rim, and its light
SORTING_ZOOM = 10  # under this, cutting the canvas up by cell costs more than it saves


class Painter:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._canvas = Canvas(gpu, spare=True)
        self._style: tuple[object, ...] = ()

    @property
    def zoom(self) -> float:
        """Of what is painted, or 0 if nothing is."""
        return self._canvas.zoom if self._canvas.painted.area else 0

    def forget(self) -> None:
        """Paint all anew next time. Call it whenever the resident cells are updated by anyone else."""
        self._canvas.forget()

    def paint(
        self, scene: Scene, frame: Frame, view: Rect, zoom: float, *, cubes: bool = False
    ) -> Canvas | None:
        """The canvas to show for these pixels, if the layers have any. With `cubes`, rims are square."""
        layers, canvas, counters = frame.layers, self._canvas, self._gpu.counters
        lit = "light" in layers and "blendmap" not in layers  # weights are shown raw
        needed = cells_under(view, zoom).grown(ceil(STRIP / zoom) + 2)
        changes = scene.resident.update(needed, frame.lights, lit="light" in layers)
        if self._style != (layers, cubes):
            self._style = layers, cubes
            self.forget()
        if not (drawn := layer_defines(layers, "walls", "blendmap", "blocks")):
            return None

        def terrain(kind: Kind) -> Program:
            options = *["BURIED"] * kind.buried, *["CUBES"] * cubes, *["LIGHT"] * lit
            rocks = f"ROCKS {kind.rocks * ('blocks' in layers)}"
            return scene.program("terrain/page", "terrain/terrain", f"PAGE {PAGE}", rocks, *drawn, *options)

        stale = canvas.scroll(view, zoom, [_reshaped(scene, cells, zoom, layers) for cells in changes.cells])
        if stale:
            sort = zoom >= SORTING_ZOOM and "blocks" in layers
            canvas.paint(terrain, stale, scene.resident.rocks if sort else UNSORTED, both=True)
            counters.shaded_pixels += sum(part.area for part in stale)
        if lit and changes.light:
            parts = (
                pixels_of(cells, zoom, FILTER_REACH) & canvas.painted for cells in changes.light if cells.area
            )
            if dim := merged(part for part in parts if not any(done.holds(part) for done in stale)):
                self._gpu.bind(picture=canvas.surface.spare)
                canvas.paint(
                    lambda _: scene.program("terrain/page", "light/relight", f"PAGE {PAGE}", "LIGHT"), dim
                )
                counters.relit_pixels += sum(part.area for part in dim)
        return canvas


def _reshaped(scene: Scene, cells: Rect, zoom: float, layers: frozenset[str]) -> Rect:
    """The pixels in which an edit of these cells can be seen."""
    shadow = pixels_of(cells, zoom, SHADOW_REACH, *SHADOW_FALL)
    if "blocks" not in layers or not scene.resident.area.holds(near := cells.grown(2)):
        return shadow
    # Beyond its own rim it changes only the wall, which shows only round open cells.
    open_cells = Rect.around(scene.resident.rocks.within(near) == 0).moved(near.x, near.y)
    return pixels_of(cells, zoom, FILTER_REACH) | (shadow & pixels_of(open_cells, zoom, FILTER_REACH))


def cells_under(pixels: Rect, zoom: float) -> Rect:
    x, y, width, height = pixels
    return Rect.between(floor(x / zoom), floor(y / zoom), ceil((x + width) / zoom), ceil((y + height) / zoom))


def pixels_of(cells: Rect, zoom: float, margin: float, dx: float = 0, dy: float = 0) -> Rect:
    left, top = floor((cells.x + dx - margin) * zoom), floor((cells.y + dy - margin) * zoom)
    return Rect.between(
        left, top, ceil((cells.right + dx + margin) * zoom), ceil((cells.bottom + dy + margin) * zoom)
    )
