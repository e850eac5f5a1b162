"""The lighting pass: joins the terrain's canvas and the light map, on a second canvas that is kept."""

from minegl.rect import NOWHERE, Rect
from minegl.render.frame import Frame
from minegl.render.passes.liquids import LiquidsPass
from minegl.render.passes.show import ShowPass
from minegl.render.passes.terrain import TerrainPass
from minegl.render.scene import Scene
from minegl.render.terrain.canvas import Canvas, cells_under, pixels_of
from minegl.render.terrain.quads import LAYOUT, plain_quads

FILTER_REACH = 0.51  # A texel of the light map shows this many texels past its edge.


class LightingPass:
    def __init__(self, scene: Scene, terrain: TerrainPass, show: ShowPass, liquids: LiquidsPass) -> None:
        self._scene, self._terrain, self._show, self._liquids = scene, terrain, show, liquids
        self._buffer = scene.gpu.buffer()
        self._canvas = Canvas(scene.gpu)
        self._light_updates = 0

    def light(self, frame: Frame, repainted: list[Rect]) -> Canvas:
        """Light what the terrain pass has repainted, and all whose light has changed. Gives what to show."""
        scene, canvas, unlit = self._scene, self._canvas, self._terrain.canvas
        if self._light_updates != scene.light.updates:
            canvas.forget()  # The walk view has used the light map, so changes have gone unseen.
        changed = []
        if frame.lit:
            changed = scene.light.update(
                cells_under(unlit.painted, unlit.zoom).grown(1), unlit.zoom, frame.lighting
            )
        self._light_updates = scene.light.updates
        if not frame.lit or "blendmap" in frame.layers:  # Weights are shown raw.
            canvas.forget()
            return unlit

        parts = canvas.follow(unlit) or repainted
        texel = canvas.zoom / scene.light.ring.density  # in pixels
        # Light changes nothing in the open sky, where the canvas is empty.
        visible = canvas.painted & self._show.filled(canvas.zoom) if changed else NOWHERE
        relit = (pixels_of(texels, texel, FILTER_REACH) & visible for texels in changed)
        relit_parts = [part for part in relit if part.area and not any(done.holds(part) for done in parts)]
        if (parts or relit_parts) and (frame.shows_walls or "blocks" in frame.layers):
            vertices = plain_quads(canvas, parts + relit_parts)
            canvas.start_painting()
            scene.gpu.bind(picture=unlit.picture.textures[0], picture_relief=unlit.picture.textures[1])
            program = scene.program("terrain/page", "light/composite").set(pixel=1 / canvas.zoom)
            scene.gpu.fill(self._buffer, vertices)
            scene.gpu.draw_quads(program, self._buffer, LAYOUT, len(vertices))
            self._liquids.paint_body(canvas, parts + relit_parts)
            scene.gpu.counters.relit_pixels += sum(part.area for part in relit_parts)
        return canvas
