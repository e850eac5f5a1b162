"""The terrain pass: paints walls and blocks on a canvas, unlit, where they are new or were edited."""

from minegl.rect import Rect, merged
from minegl.render.canvas.canvas import Canvas, cells_under, pixels_of
from minegl.render.canvas.quads import SEVERAL, Kind, plain_quads, sorted_quads
from minegl.render.constants import SHADOW_OFFSET
from minegl.render.frame import Frame
from minegl.render.passes.decor import PaintedDecorPass
from minegl.render.scene.scene import Scene

# Blocks past a cell's edge in which an edit of it can be seen.
SHADOW_REACH = 1.51  # by its blurred shadow on the wall
RIM_REACH = 0.51  # by its rim, or by the mix of its wall
SORTING_ZOOM = 10  # Under this zoom, cutting the canvas up by cell costs more than it saves.


class TerrainPass:
    def __init__(self, scene: Scene, decor: PaintedDecorPass) -> None:
        self._scene, self._decor = scene, decor
        self._revision = scene.world.revision
        self._switches: dict[str, bool] = {}
        self._has_decor = False
        self._last_inputs: tuple[object, ...] = ()
        self._anchors: list[Rect] = []  # the cells that held large props at the last painting
        self.canvas = Canvas(scene.gpu, textures=2)  # a Surface's colour and relief

    def paint(self, frame: Frame, view: Rect, zoom: float, *, cubes: bool = False) -> list[Rect]:
        """Bring the canvas up to date for these pixels, and give the parts that were painted.

        With `cubes` it is for the tilted view, where rims are square.
        """
        scene, canvas, layers = self._scene, self.canvas, frame.layers
        if canvas.painted.holds(view) and self._last_inputs == self._inputs(frame, zoom, cubes):
            return []
        switches = {name.upper(): name in layers for name in ("walls", "blendmap", "blocks")}
        switches["CUBES"] = cubes
        if (switches, "decor" in layers) != (self._switches, self._has_decor):
            self._switches, self._has_decor = switches, "decor" in layers
            canvas.forget()
        old = canvas.painted
        parts = canvas.scroll(view, zoom)
        changed_decor = self._decor.update(frame, canvas)
        if self._revision != scene.world.revision:
            if parts != [canvas.painted]:
                parts += self._edited_pixels(old & canvas.painted, changed_decor)
            self._revision = scene.world.revision
        if parts:
            self._anchors = self._find_anchors()
        scene.cells.update(self.cells_in_use)
        if parts and (frame.shows_walls or "blocks" in layers):
            self._paint(parts)
            self._decor.paint(frame, canvas, parts, cubes=cubes)
        self._last_inputs = self._inputs(frame, zoom, cubes)
        return parts

    def _inputs(self, frame: Frame, zoom: float, cubes: bool) -> tuple[object, ...]:
        """While none of these changes, a view that is on the canvas needs nothing done."""
        return frame.layers, zoom, cubes, self._scene.world.revision, self._scene.cells.ring.area

    @property
    def cells_in_use(self) -> Rect:
        """The cells that the canvas's pixels depend on."""
        return cells_under(self.canvas.painted, self.canvas.zoom).grown(2)

    def _find_anchors(self) -> list[Rect]:
        """The cells that hold the large props which may show on the canvas."""
        world = self._scene.world
        if not world.theme.prop_reach:
            return []
        area = self.cells_in_use.grown(world.theme.prop_reach)
        rows, columns = world.theme.large_props.take(world.blocks(*area)).nonzero()
        return [
            Rect(area.x + x, area.y + y, 1, 1) for x, y in zip(columns.tolist(), rows.tolist(), strict=True)
        ]

    def _edited_pixels(self, within: Rect, changed_decor: list[Rect]) -> list[Rect]:
        """The pixels in which the edits since the last frame can be seen."""
        world, zoom, in_use = self._scene.world, self.canvas.zoom, self.cells_in_use
        edits = world.changes(self._revision, "blocks", "walls", "weights")
        parts = [pixels & within for pixels in changed_decor]
        # An edit shows beyond its own cells only where it adds or removes a large prop.
        anchors = self._anchors + self._find_anchors()
        reach = [world.theme.prop_reach if any(map(edit.holds, anchors)) else 0 for edit in edits]
        for edit in merged(edit.grown(by) & in_use for edit, by in zip(edits, reach, strict=True)):
            shadow = pixels_of(edit, zoom, SHADOW_REACH, *SHADOW_OFFSET)
            # The shadow falls only on the wall, which shows only round open cells.
            near = edit.grown(2)
            open_cells = Rect.around(~world.theme.opaque[world.cells(near).blocks]).moved(near.x, near.y)
            shadow &= pixels_of(open_cells, zoom, RIM_REACH)
            parts.append((pixels_of(edit, zoom, RIM_REACH) | shadow) & within)
        return merged(parts)

    def _paint(self, parts: list[Rect]) -> None:
        scene, canvas = self._scene, self.canvas
        if not self._switches["BLOCKS"]:
            groups = [(Kind(rocks=0, walls=SEVERAL), plain_quads(canvas, parts))]
        elif canvas.zoom < SORTING_ZOOM:
            anything = Kind(rocks=SEVERAL, walls=SEVERAL, props=bool(scene.theme.still_prop_ids.any()))
            groups = [(anything, plain_quads(canvas, parts))]
        else:
            area = cells_under(Rect.holding(parts), canvas.zoom).grown(1)
            groups = sorted_quads(canvas, parts, scene.world.drawn_cells(area), scene.theme)
        for kind, vertices in groups:
            program = scene.program(
                "terrain/page",
                "terrain/terrain",
                None,
                ROCK_KINDS=kind.rocks,
                WALL_KINDS=kind.walls,
                BURIED=kind.buried,
                PROPS=kind.props and not self._switches["CUBES"],
                **self._switches,
            )
            canvas.paint(program, vertices)
        scene.gpu.counters.shaded_pixels += sum(part.area for part in parts)
