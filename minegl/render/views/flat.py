"""The flat view: the canvas over the backdrop."""

from minegl.rect import NOWHERE, Rect
from minegl.render.frame import Frame, Scene, Stance
from minegl.render.passes.overland import Outdoors
from minegl.render.passes.sky import Backdrop
from minegl.render.passes.terrain import Painter, pixels_of
from minegl.render.sprites.batch import flat_stance
from minegl.render.views.camera import Camera
from minegl.theme.blocks import NO_WALL

MOST_STRETCH = 1.6
ROOM = 0.8  # a canvas that is painted for stretching is zoomed out by this much, to last a while


class FlatView:
    def __init__(self, scene: Scene, outdoors: Outdoors, painter: Painter) -> None:
        self._scene, self._painter = scene, painter
        self._backdrop = Backdrop(scene, outdoors)
        self._surveyed: tuple[int, float] | None = None
        self._filled = self._walled = NOWHERE

    def release(self) -> None:
        self._backdrop.release()

    def draw(self, frame: Frame, camera: Camera, *, parallax: bool, stretch: bool) -> Stance:
        target, zoom = frame.target, float(camera.zoom)
        view = painted_view = camera.view(target.size)
        painted_zoom = self._zoom_to_stretch(zoom) if stretch else zoom
        if painted_zoom != zoom:
            painted_view = Camera(camera.x, camera.y, painted_zoom).view(target.size)
        canvas = self._painter.paint(self._scene, frame, painted_view, painted_zoom)

        self._survey(zoom)
        opaque = self._walled & view if frame.shows_walls else NOWHERE
        gaps = [] if opaque == view else view.without(opaque)
        if gaps:
            self._backdrop.draw(frame, view, zoom, gaps, parallax)
        self._scene.gpu.gl.use(target)
        if canvas and painted_zoom != zoom:
            canvas.stretch(view, zoom, target, opaque=not gaps)
        elif canvas:
            for gap in gaps:
                canvas.show(gap & self._filled, view, target, opaque=False)
            canvas.show(opaque, view, target, opaque=True)
        return flat_stance(view, zoom)

    def _zoom_to_stretch(self, zoom: float) -> float:
        """The canvas's own zoom if it will serve, or else one with room to spare."""
        painted = self._painter.zoom
        return painted if zoom / MOST_STRETCH <= painted <= zoom else max(zoom * ROOM, 1.0)

    def _survey(self, zoom: float) -> None:
        """Find, in pixels, a rectangle outside which the canvas is empty, and one that walls fill."""
        resident = self._scene.resident
        if self._surveyed != (resident.version, zoom):
            self._surveyed = resident.version, zoom
            filled = walled = inside = resident.area & self._scene.world.bounds
            if (bare := resident.walls(inside) == NO_WALL).any():
                filled = Rect.around(~bare | (resident.blocks(inside) > 0)).moved(inside.x, inside.y)
                walled = Rect.between(
                    inside.x, inside.y + Rect.around(bare).bottom, inside.right, inside.bottom
                )
            self._filled, self._walled = (
                pixels_of(filled, zoom, 0.17 + 1 / zoom),
                pixels_of(walled, zoom, -0.5 - 1 / zoom),
            )
