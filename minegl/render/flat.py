"""The flat view: a canvas of walls and blocks, and a lit copy of it, over the backdrop."""

from math import ceil, floor

from minegl.render.backdrop import Backdrop
from minegl.render.batch import flat_stance
from minegl.render.camera import Camera
from minegl.render.canvas import PAGE, STRIP, Canvas
from minegl.render.driver import UNITS
from minegl.render.frame import Frame, Scene, Stance, layer_defines
from minegl.render.gpu import Gpu
from minegl.render.outdoors import Outdoors
from minegl.world.blocks import NO_WALL
from minegl.world.rect import Rect

# Blocks past a cell's edge in which a change of it can be seen.
SHAPE_REACH = 1.75  # its blurred shadow, which falls away from the sun
LIGHT_REACH = 0.51
MOST_STRETCH = 1.6
ROOM = 0.8  # a canvas that is painted for stretching is zoomed out by this much, to last a while


class FlatView:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._unlit, self._lit = Canvas(gpu), Canvas(gpu)
        self._backdrop = Backdrop(gpu)
        self._layers = frozenset[str]()
        self._cover: tuple[int, Rect, Rect] | None = None

    def forget(self) -> None:
        """Paint all anew next time."""
        self._unlit.forget()
        self._lit.forget()
        self._backdrop.forget()
        self._cover = None

    def draw(
        self, scene: Scene, outdoors: Outdoors, frame: Frame, camera: Camera, *, parallax: bool, stretch: bool
    ) -> Stance:
        target, zoom = frame.target, float(camera.zoom)
        view = camera.view(target.size)
        painted_view, painted_zoom = self._to_stretch(view, camera) if stretch else (view, zoom)
        canvas = self._paint(scene, frame, painted_view, painted_zoom)

        filled, opaque = self._coverage(scene, frame, zoom)
        opaque &= view
        if gaps := view.without(opaque):
            self._backdrop.draw(scene, outdoors, frame, view, zoom, gaps, parallax)
        self._gpu.gl.use(target)
        if canvas and painted_zoom != zoom:
            canvas.stretch(view, zoom, target)
        elif canvas:
            canvas.show(opaque, view, target, opaque=True)
            for gap in gaps:
                canvas.show(gap & filled, view, target, opaque=False)
        return flat_stance(view, zoom)

    def _paint(self, scene: Scene, frame: Frame, view: Rect, zoom: float) -> Canvas | None:
        """Bring the canvases up to date, and give the one to show."""
        lit, layers = "light" in frame.layers, frame.layers
        changes = scene.resident.update(_cells(view.grown(STRIP), zoom).grown(2), frame.lights, lit=lit)
        scene.resident.use()
        defines = layer_defines(layers, "walls", "blendmap", "blocks")
        if layers != self._layers:
            self._layers = layers
            self.forget()
        if not defines:
            return None

        reshaped = [_pixels(cells, zoom, SHAPE_REACH) for cells in changes.cells]
        if stale := self._unlit.scroll(view, zoom, reshaped):
            self._unlit.paint(scene.program("page", "terrain", f"PAGE {PAGE}", *defines), stale)
            self._gpu.counters.shaded_pixels += sum(part.area for part in stale)
        if not lit or "blendmap" in layers:  # weights are shown raw
            return self._unlit

        relit = [_pixels(cells, zoom, LIGHT_REACH) for cells in changes.light if cells.area]
        if stale := self._lit.scroll(view, zoom, [*reshaped, *relit]):
            self._unlit.surface.texture.use(UNITS["picture"])
            self._lit.paint(scene.program("page", "relight", f"PAGE {PAGE}", "LIGHT"), stale)
            self._gpu.counters.relit_pixels += sum(part.area for part in stale)
        return self._lit

    def _to_stretch(self, view: Rect, camera: Camera) -> tuple[Rect, float]:
        """A view to paint and its zoom: the last one if it will serve, or else one with room to spare."""
        canvas = self._unlit
        scale = canvas.zoom / camera.zoom
        if 1 / MOST_STRETCH <= scale <= 1 and canvas.painted.area:
            kept = Camera(camera.x, camera.y, canvas.zoom)
        else:
            kept = Camera(camera.x, camera.y, max(camera.zoom * ROOM, 1))
        return kept.view((view.width, view.height)), float(kept.zoom)

    def _coverage(self, scene: Scene, frame: Frame, zoom: float) -> tuple[Rect, Rect]:
        """In pixels: a rectangle outside which the canvas is empty, and one inside which it is opaque."""
        resident = scene.resident
        if not self._cover or self._cover[0] != resident.version:
            inside = resident.area & scene.world.bounds
            filled = walled = inside
            if inside.area:
                bare = resident.walls(inside) == NO_WALL
                if (holes := Rect.around(bare)).area:
                    filled = Rect.around(~bare | (resident.blocks(inside) > 0)).moved(inside.x, inside.y)
                    walled = Rect.between(inside.x, inside.y + holes.bottom, inside.right, inside.bottom)
            self._cover = resident.version, filled, walled
        _, filled, walled = self._cover
        backed = "walls" in frame.layers or "blendmap" in frame.layers
        return _pixels(filled, zoom, 0.5), _pixels(walled, zoom, -0.7 - 1 / zoom) if backed else Rect(
            0, 0, 0, 0
        )


def _cells(pixels: Rect, zoom: float) -> Rect:
    left, top = floor(pixels.x / zoom), floor(pixels.y / zoom)
    return Rect.between(left, top, ceil(pixels.right / zoom), ceil(pixels.bottom / zoom))


def _pixels(cells: Rect, zoom: float, margin: float) -> Rect:
    left, top = floor((cells.x - margin) * zoom), floor((cells.y - margin) * zoom)
    return Rect.between(left, top, ceil((cells.right + margin) * zoom), ceil((cells.bottom + margin) * zoom))
