"""The lighting pass: joins the terrain's canvas and the light map, on a second canvas that is kept."""

from minegl.rect import Rect
from minegl.render.canvas.canvas import JUMP_STEP, Canvas, cells_under, pixels_of
from minegl.render.canvas.quads import plain_quads
from minegl.render.frame import Frame
from minegl.render.passes.liquids import LiquidsPass
from minegl.render.passes.show import ShowPass
from minegl.render.passes.terrain import TerrainPass
from minegl.render.scene.scene import Scene

FILTER_REACH = 0.51  # A texel of the light map shows this many texels past its edge.
SHORT_STEP = 32  # While light keeps changing, it is painted ahead only up to a multiple of this many pixels.
MOST_UNSEEN = 0.08  # If more than this share of a view would be relit out of sight, it is given up instead.


class LightingPass:
    def __init__(self, scene: Scene, terrain: TerrainPass, show: ShowPass, liquids: LiquidsPass) -> None:
        self._scene, self._terrain, self._show, self._liquids = scene, terrain, show, liquids
        self._canvas = Canvas(scene.gpu)
        self._light_updates = 0

    def light(self, frame: Frame, view: Rect, repainted: list[Rect]) -> Canvas:
        """Light what the terrain pass has repainted, and all whose light has changed. Gives what to show."""
        canvas, unlit = self._canvas, self._terrain.canvas
        changed = self._update_light_map(frame) if frame.lit else []
        if not frame.lit or "blendmap" in frame.layers:  # Weights are shown raw.
            canvas.forget()
            unlit.picture.set_smooth(True)
            return unlit
        if not (changed or repainted) and canvas.painted.holds(view):
            return canvas

        # This canvas covers the terrain's, or only the view while light keeps changing out of sight.
        old = canvas.painted & unlit.painted
        canvas.picture.resize(unlit.picture.size)
        canvas.zoom, canvas.painted = unlit.zoom, old
        if not old.holds(view):
            canvas.painted = unlit.painted if repainted else view.aligned(SHORT_STEP) & unlit.painted
        unseen = sum((part & canvas.painted).area - (part & view).area for part in changed)
        if unseen > MOST_UNSEEN * view.area:
            canvas.painted = view.aligned(JUMP_STEP) & unlit.painted
        kept = old & canvas.painted
        parts = canvas.painted.without(kept) + [part & kept for part in repainted]
        relit = [part & kept for part in changed if not any(done.holds(part & kept) for done in parts)]
        if frame.shows_walls or "blocks" in frame.layers:
            self._paint([part for part in parts + relit if part.area])
            self._scene.gpu.counters.relit_pixels += sum(part.area for part in relit)
        return canvas

    def _update_light_map(self, frame: Frame) -> list[Rect]:
        """Gives the pixels of the canvas whose light has changed."""
        light, unlit = self._scene.light, self._terrain.canvas
        if self._light_updates != light.updates:
            self._canvas.forget()  # The walk view has updated the light map, so changes have gone unseen.
        changed = light.update(cells_under(unlit.painted, unlit.zoom).grown(1), unlit.zoom, frame.lighting)
        self._light_updates = light.updates
        if not changed:
            return []
        parts = [pixels_of(texels, unlit.zoom / light.ring.density, FILTER_REACH) for texels in changed]
        # Light changes nothing in the open sky, where the canvas is empty.
        filled = [one for one in self._show.filled(unlit.zoom) if (one & unlit.painted).area]
        return [overlap for part in parts for one in filled if (overlap := part & one).area]

    def _paint(self, parts: list[Rect]) -> None:
        if not parts:
            return
        scene, canvas, unlit = self._scene, self._canvas, self._terrain.canvas.picture
        unlit.set_smooth(False)
        colour, relief = unlit.textures
        scene.gpu.bind(picture=colour, picture_relief=relief)
        canvas.paint(scene.program("terrain/page", "light/composite"), plain_quads(canvas, parts))
        self._liquids.paint_body(canvas, parts)
