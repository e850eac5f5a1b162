"""The terrain pass: paints walls, blocks and still props on the unlit canvas."""

from minegl.rect import Rect
from minegl.render.canvas.canvas import Canvas, cells_under
from minegl.render.canvas.quads import SEVERAL, Kind, plain_quads, sorted_quads
from minegl.render.frame import Frame
from minegl.render.scene.scene import Scene

SORTING_ZOOM = 10  # Under this zoom, cutting the canvas up by cell costs more than it saves.


def paint_terrain(scene: Scene, frame: Frame, canvas: Canvas, parts: list[Rect]) -> None:
    layers = frame.layers
    if "blocks" not in layers:
        groups = [(Kind(rocks=0, walls=SEVERAL), plain_quads(canvas, parts))]
    elif canvas.zoom < SORTING_ZOOM:
        has_props = bool(scene.theme.still_prop_ids.any()) or scene.world.has_shapes
        anything = Kind(rocks=SEVERAL, walls=SEVERAL, props=has_props)
        groups = [(anything, plain_quads(canvas, parts))]
    else:
        # In the flat view, tiles lie straight on the wall.
        rock_ids = scene.theme.rock_ids * ~(scene.theme.tiled & frame.is_flat)
        area = cells_under(Rect.holding(parts), canvas.zoom).grown(1)
        groups = sorted_quads(canvas, parts, scene.follower.drawn_cells(area), scene.theme, rock_ids)
    for kind, vertices in groups:
        program = scene.program(
            "terrain/page",
            "terrain/terrain",
            ROCK_KINDS=kind.rocks,
            WALL_KINDS=kind.walls,
            BURIED=kind.buried,
            PROPS=kind.props and frame.is_flat,
            SHAPES=kind.props and scene.world.has_shapes,
            WALLS="walls" in layers,
            BLENDMAP="blendmap" in layers,
            BLOCKS="blocks" in layers,
            CUBES=not frame.is_flat,
        )
        canvas.paint(program, vertices)
    scene.gpu.counters.shaded_pixels += sum(part.area for part in parts)
