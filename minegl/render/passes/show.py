"""The flat view's copy of the canvas to the target: a blit where it is opaque, and blended elsewhere."""

from minegl.rect import NOWHERE, Rect
from minegl.render.canvas.canvas import Canvas, pixels_of
from minegl.render.frame import Frame
from minegl.render.passes.decor import PaintedDecorPass
from minegl.render.scene.scene import Scene
from minegl.theme.blocks import NO_WALL

RIM_BULGE = 0.17  # A rough rim reaches up to this many blocks past its cell.
WALL_RETREAT = 0.5  # Where a wall ends, it draws back by up to this many blocks.


class ShowPass:
    def __init__(self, scene: Scene, decor: PaintedDecorPass) -> None:
        self._scene, self._decor = scene, decor
        self._area, self._zoom, self._revision = NOWHERE, 0.0, scene.world.revision
        self._all_walled = False
        self._filled = NOWHERE  # Outside these pixels the canvas has only decor.
        self._walled = NOWHERE  # Inside these, walls cover every pixel.

    def gaps(self, frame: Frame, view: Rect, zoom: float) -> list[Rect]:
        """The parts of `view` in which what is behind the map may show."""
        self._survey(zoom)
        if not frame.shows_walls:
            return [view]
        return [] if self._walled.holds(view) else view.without(self._walled)

    def filled(self, zoom: float) -> list[Rect]:
        """Separate rectangles of pixels, outside which the canvas is empty."""
        self._survey(zoom)
        return self._decor.with_decor(self._filled, zoom)

    def draw(self, frame: Frame, canvas: Canvas, view: Rect, zoom: float, gaps: list[Rect]) -> None:
        target = frame.target
        self._scene.gpu.gl.use(target)
        if not (frame.shows_walls or "blocks" in frame.layers):
            return
        if canvas.zoom != zoom:
            canvas.stretch(view, zoom, target, opaque=not gaps)
            return
        for gap in gaps:
            for filled in self.filled(zoom):
                canvas.show(gap & filled, view, target, opaque=False)
        if frame.shows_walls:
            canvas.show(self._walled & view, view, target, opaque=True)

    def _survey(self, zoom: float) -> None:
        world, area = self._scene.world, self._scene.cells.ring.area
        edited = self._revision != world.revision
        if edited:
            # Where every cell has a wall, no edit of a block can open a gap.
            channels = ["walls"] if self._all_walled else ["walls", "blocks", "liquids"]
            edited = bool(world.changes(self._revision, *channels))
        self._revision = world.revision
        if not edited and (area, zoom) == (self._area, self._zoom):
            return
        self._area, self._zoom = area, zoom
        reach = world.theme.prop_reach
        filled = walled = inside = area.grown(reach) & world.bounds
        cells = world.cells(inside)
        bare = cells.walls == NO_WALL
        self._all_walled = not bare.any()
        if not self._all_walled:
            filled = Rect.around(~bare | (cells.blocks > 0) | (cells.liquids > 0)).moved(inside.x, inside.y)
            walled = Rect.between(inside.x, inside.y + Rect.around(bare).bottom, inside.right, inside.bottom)
        self._filled = pixels_of(filled, zoom, RIM_BULGE + reach + 1 / zoom)
        self._walled = pixels_of(walled, zoom, -WALL_RETREAT - 1 / zoom)
