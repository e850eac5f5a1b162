"""The unlit and the lit canvas of the map, and which of their pixels must be painted again."""

from functools import partial

import numpy as np

from minegl.rect import NOWHERE, Rect, merged
from minegl.render.canvas.canvas import AHEAD, Canvas, cells_under, pixels_in, pixels_of
from minegl.render.canvas.outline import Outline
from minegl.render.constants import SHADOW_OFFSET
from minegl.render.frame import Frame
from minegl.render.scene.part import Bounds
from minegl.render.scene.scene import Scene
from minegl.theme.shapes import Shape

# How many blocks past a cell's edge an edit of it can be seen:
SHADOW_REACH = 1.51  # by a block's blurred shadow on the wall
RIM_REACH = 0.51  # by a block's rim
TILE_REACH = 1.01  # by the tiles of its neighbours
WALL_REACH = 0.75  # by a wall's mix with its neighbours

PAINTED_LAYERS = frozenset({"walls", "blendmap", "blocks", "decor"})  # those of the unlit canvas
MOST_STALE = 64  # A longer list of stale rectangles is replaced by one that holds them all.


class Canvases:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.unlit = Canvas(scene.gpu, textures=2)
        """The colour and the relief of walls, blocks, and the props and decor that are still."""
        self.lit = Canvas(scene.gpu)
        """The same pixels under the light, with still liquid over them."""
        self.outline = Outline(scene)
        self._stale_unlit: list[Rect] = []
        self._stale_lit: list[Rect] = []
        self._painted_with: tuple[object, ...] = ()
        self._has_liquid = False
        self._last_view = self._followed = NOWHERE  # in pixels, and in cells

        follower, theme = scene.follower, scene.theme
        for channel in ("blocks", "shapes"):
            follower.watch(channel, self._note_blocks)
            if scene.tiles:
                follower.watch(channel, partial(self._note_edit, reach=TILE_REACH))
        for channel in (*scene.wall_channels, "shapes"):
            follower.watch(channel, self._note_walls)
        if theme.prop_reach:
            note_prop = partial(self._note_edit, reach=theme.prop_reach + RIM_REACH)
            follower.watch("blocks", note_prop, np.arange(256) * theme.large_props)
        scene.decor.on_change = self._note_decor
        scene.light.on_change = scene.liquids.on_change = self._note_light

    def update(self, frame: Frame, view: Rect, zoom: float) -> tuple[list[Rect], list[Rect]]:
        """Move the canvases and the scene to cover these pixels.

        Gives what must be painted on the unlit canvas, in parts that do not overlap, and on the lit one.
        """
        scene, unlit, lit = self._scene, self.unlit, self.lit
        if self._painted_with != (now := (frame.layers & PAINTED_LAYERS, frame.is_flat)):
            self._painted_with = now
            unlit.forget()
        # While the view scrolls, the work is spread over frames, so that none of them is slow. One frame
        # paints a strip of the unlit canvas early, another moves the scene on for the next strip, and a
        # third lights several strips at once, when the first of them comes into view.
        has_lit_canvas = frame.has_lit_canvas
        has_time = view != self._last_view and (lit if has_lit_canvas else unlit).painted.holds(view)
        new = unlit.scroll(view, zoom, early=has_time)
        if has_time and not new:
            self._followed = cells_under(unlit.painted.grown(AHEAD), zoom)
        elif new and not (unlit.kept.area and self._followed.holds(unlit.cells)):
            self._followed = unlit.cells
        self._last_view = view
        scene.update(frame, self._followed, zoom)
        edited = merged(_taken(self._stale_unlit, unlit.kept)) if self._stale_unlit else []
        repainted = new + edited

        if not has_lit_canvas:
            lit.forget()
            self._stale_lit.clear()
            return repainted, []
        if not unlit.kept.area or scene.liquid_is_on_canvas != self._has_liquid:
            self._has_liquid = scene.liquid_is_on_canvas
            lit.forget()
        parts = lit.follow(unlit, view) + [part & lit.kept for part in edited]
        if not (parts or self._stale_lit):
            return repainted, []
        relit = _taken(self._stale_lit, lit.kept)
        if relit and not self.outline.opaque(frame, zoom).holds(view):
            # Light changes nothing in the open sky, where the canvas is empty.
            relit = [part & filled for part in relit for filled in self.outline.filled(zoom)]
        relit = [part for part in relit if part.area and not any(other.holds(part) for other in parts)]
        scene.gpu.counters.relit_pixels += sum(part.area for part in relit)
        return repainted, [part for part in parts if part.area] + relit

    def _note_blocks(self, edit: Rect) -> None:
        zoom = self.unlit.zoom
        shadow = pixels_of(edit, zoom, SHADOW_REACH, *SHADOW_OFFSET)
        if not (shadow & self.unlit.painted).area:
            return
        # The shadow falls only on the wall, which shows only round open cells.
        near = edit.grown(2) & self.unlit.cells.grown(1)
        is_open = self._scene.follower.cells(near).shapes_of(self._scene.theme.opaque) != Shape.FULL.value
        shadow &= pixels_of(Rect.around(is_open).moved(near.x, near.y), zoom, RIM_REACH)
        self._add(self._stale_unlit, pixels_of(edit, zoom, RIM_REACH) | shadow)

    def _note_edit(self, edit: Rect, reach: float) -> None:
        self._add(self._stale_unlit, pixels_of(edit, self.unlit.zoom, reach))

    def _note_walls(self, edit: Rect) -> None:
        # A shape hides its wall while the next cell has none.
        self._note_edit(edit, WALL_REACH + 1 if self._scene.world.has_shapes else WALL_REACH)

    def _note_decor(self, changed: Bounds) -> None:
        self._add(self._stale_unlit, pixels_in(changed, self.unlit.zoom))

    def _note_light(self, changed: Bounds) -> None:
        self._add(self._stale_lit, pixels_in(changed, self.unlit.zoom))

    def _add(self, stale: list[Rect], pixels: Rect) -> None:
        if (pixels := pixels & self.unlit.painted).area:
            stale.append(pixels)
            if len(stale) > MOST_STALE:
                stale[:] = [Rect.holding(stale)]


def _taken(stale: list[Rect], within: Rect) -> list[Rect]:
    """Empty a list of rectangles, and give their parts that lie within another."""
    parts = [part & within for part in stale]
    stale.clear()
    return parts
