"""The decor passes: one paints still decor on the unlit canvas, and one draws the rest in each frame."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import Canvas
from minegl.render.canvas.quads import BOX, plain_quads
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import Layout
from minegl.render.gl.shaders import Program
from minegl.render.scene.scene import Scene
from minegl.theme.decor import Place, Style
from minegl.world.decor import PIECE, Pieces
from minegl.world.space import WALK_FRONT, WALL_DEPTH

PIECE_LAYOUT = (
    ("in_cell", "2i"),
    ("in_box", "4f"),
    ("in_window", "4f"),
    ("in_kind", "2f"),
    ("in_ends", "2f"),
    ("in_drop", "2f"),
    ("in_traits", "3f"),
)
PAINTING_LAYOUT = *PIECE_LAYOUT, ("in_clip", "4f"), ("in_page_cell", "2i"), ("in_page_offset", "2f")
STANDING_LAYOUT = *PIECE_LAYOUT, ("in_depth", "1f")
TILTED_DEPTHS = 0.85, 0.45  # In the tilted view, a sprite stands somewhere between these depths.
FRONT_TRIM, BACK_TRIM = -0.004, 0.55  # There trim lies on the cubes' fronts, and floors have a second row.
WALK_GAPS = 0.25, 0.7  # A walker's decor stands this far from either wall, which leaves a path between.
BACK_DEPTH = 0.96  # of what lies flat against a walker's wall
WIDEST_TURNING = 1.7  # blocks; a wider sprite does not turn to face a walker


class _DecorPass:
    """What the two passes share. A theme without decor costs them nothing."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._decor, self._buffer = scene, scene.decor, scene.gpu.buffer()
        self._places_and_styles = np.array([scene.decor.places, scene.decor.styles], np.float32).T.copy()

    def _instances(self, pieces: Pieces, *more: NDArray[Any]) -> NDArray[np.float32]:
        """In PIECE_LAYOUT, with more columns after those."""
        columns = (
            pieces["cell"].view(np.float32),
            pieces["box"],
            self._scene.materials.decor.windows(pieces),
            self._places_and_styles.take(pieces["kind"], axis=0),
            pieces["ends"],
            pieces["drop"],
            pieces["block"][:, None],
            pieces["fall"][:, None],
            pieces["luck"][:, None],
        )
        return np.concatenate(columns + more, axis=1, dtype=np.float32)

    def _draw(self, program: Program, layout: Layout, count: int) -> None:
        gpu = self._scene.gpu
        gpu.bind(**self._scene.materials.decor.textures)
        gpu.gl.switch(BLEND, True)
        gpu.draw_strip(program, self._buffer, layout, count)


class PaintedDecorPass(_DecorPass):
    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._glowing = np.array([kind.texture.emission != 0 for kind in scene.theme.decor])

    def paint(self, frame: Frame, canvas: Canvas, parts: list[Rect]) -> None:
        """Paint over parts of the canvas that the terrain pass has just painted, which must not overlap."""
        if not self._scene.shows_decor:
            return
        cubes = not frame.is_flat
        wanted = self._decor.in_rock | self._decor.on_wall if cubes else ~self._decor.moves
        if "walls" not in frame.layers or "blendmap" in frame.layers:
            wanted = wanted & ~self._decor.on_wall
        quads = plain_quads(canvas, parts, self._decor.bounds * canvas.zoom)
        which = quads[:, 0, BOX].view(np.int32)
        is_wanted = wanted.take(self._decor.pieces["kind"].take(which))
        if not len(quads := quads.compress(is_wanted, axis=0)):
            return
        pieces = self._decor.pieces.take(which.compress(is_wanted))
        instances = self._instances(pieces, quads[:, 0, :2], quads[:, 3, :BOX])  # two opposite corners

        # Blending takes the opacity from the fourth channel, where the relief keeps its emission.
        # So that channel is left alone at first, and a second draw adds to it for the pieces that glow.
        self._paint(canvas, instances, (1, 1, 1, not cubes), (1, 1, 1, 0), CUBES=cubes)
        if np.count_nonzero(glowing := self._glowing.take(pieces["kind"])):
            self._paint(
                canvas,
                instances.compress(glowing, axis=0),
                (0, 0, 0, 0),
                (0, 0, 0, 1),
                CUBES=cubes,
                EMISSION=True,
            )
        self._scene.gpu.gl.glColorMask(1, 1, 1, 1)

    def _paint(
        self, canvas: Canvas, instances: NDArray[np.float32], *masks: tuple[int, ...], **switches: bool
    ) -> None:
        gpu, has_shapes = self._scene.gpu, self._scene.world.has_shapes
        program = self._scene.program("decor/painted", "decor/painted", SHAPES=has_shapes, **switches)
        for attachment, mask in enumerate(masks):
            gpu.gl.glColorMaski(attachment, *mask)
        gpu.fill(self._buffer, instances)
        self._draw(program.set(pixel=1 / canvas.zoom), PAINTING_LAYOUT, len(instances))


class StandingDecorPass(_DecorPass):
    """Draws what a canvas cannot hold: moving decor, and in the 3D views all that stands among the cubes."""

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._buffered: tuple[object, ...] = ()
        self._count = 0

    def draw(self, frame: Frame, projection: Projection, seen: Rect) -> None:
        flat = frame.is_flat
        # With no clock, drips and dust would hang in the air.
        if not self._scene.shows_decor or (flat and frame.time == 0):
            return
        if flat:
            self._gather_moving()
        else:
            self._gather_standing(frame, seen.aligned(4), projection.first_person)
        if self._count:
            program = self._scene.program(
                "decor/standing",
                "decor/standing",
                projection,
                LIGHT=frame.lit,
                SUBMERGED=self._scene.liquid_is_on_canvas,
            )
            self._draw(program.set(time=frame.time), STANDING_LAYOUT, self._count)

    def _gather_moving(self) -> None:
        """For the flat view. These pieces are few, so all that the scene has are drawn."""
        if self._buffered != (now := (self._decor.moving,)):
            self._buffered = now
            pieces = np.frombuffer(self._decor.moving, PIECE)
            self._fill(pieces, _tilted_depths(pieces))

    def _gather_standing(self, frame: Frame, seen: Rect, walking: bool) -> None:
        decor, moves = self._decor, frame.time != 0
        if self._buffered == (now := (seen, decor.version, walking, moves, frame.layers)):
            return
        self._buffered = now
        wanted = ~decor.in_rock
        if not moves:
            wanted &= ~decor.moves
        if not (walking and "walls" in frame.layers):
            wanted &= ~decor.on_wall
        pieces, bounds = decor.pieces, decor.bounds
        # What moves strays from its box: a drip as far as it falls, and dust by a block.
        strays = np.where(decor.moves[pieces["kind"]], pieces["fall"] + 1, 0)[:, None]
        near = (bounds[:, :2] - 1 < (seen.right, seen.bottom)) & (bounds[:, 2:] + strays > seen[:2])
        pieces = pieces.compress(near.all(axis=1) & wanted[pieces["kind"]])
        self._fill(*(self._along_tunnel(pieces) if walking else self._on_ledges(pieces)))

    def _fill(self, pieces: Pieces, depths: NDArray[np.float64]) -> None:
        """Buffer the pieces, with the farthest first."""
        self._count = len(pieces)
        if self._count:
            instances = self._instances(pieces, depths[:, None])
            self._scene.gpu.fill(self._buffer, instances[np.argsort(-instances[:, -1], kind="stable")])

    def _on_ledges(self, pieces: Pieces) -> tuple[Pieces, NDArray[np.float64]]:
        """For the tilted view: the pieces, with the trim of floors twice, and the depth of each."""
        is_trim = self._decor.styles[pieces["kind"]] == Style.TRIM
        depths = np.where(is_trim, FRONT_TRIM, _tilted_depths(pieces))
        second_row = pieces[is_trim & (self._decor.places[pieces["kind"]] == Place.FLOOR)]
        return np.concatenate([pieces, second_row]), np.append(depths, np.full(len(second_row), BACK_TRIM))

    def _along_tunnel(self, pieces: Pieces) -> tuple[Pieces, NDArray[np.float64]]:
        """For a walker: the pieces, with trim and pillars at both walls, and the depth of each."""
        kinds, luck = pieces["kind"], pieces["luck"]
        is_pillar = self._decor.places[kinds] == Place.PILLAR
        is_flat = self._decor.on_wall[kinds] | (pieces["box"][:, 2] > WIDEST_TURNING)
        is_paired = ~is_flat & (is_pillar | (self._decor.styles[kinds] == Style.TRIM))
        in_front = ~is_flat & (luck * 64 % 1 < 0.5)
        at_back, at_front = is_paired | ~in_front, is_paired | in_front
        gaps = np.interp(luck * 16 % 1 * ~is_pillar, (0, 1), WALK_GAPS)
        back_depths = np.where(is_flat, BACK_DEPTH - 0.03 * luck, WALL_DEPTH - gaps)
        depths = np.append(back_depths[at_back], WALK_FRONT + gaps[at_front])
        return np.concatenate([pieces[at_back], pieces[at_front]]), depths


def _tilted_depths(pieces: Pieces) -> NDArray[np.float64]:
    return np.asarray(np.interp(pieces["luck"] * 16 % 1, (0, 1), TILTED_DEPTHS))
