"""The overland's weathered land near the view, as textures seen from above. overland/land.glsl reads them.

They are made on the GPU, a few columns at a time, and wrap round as the view scrolls. Nothing in them
depends on the hour: each texel has the height of its horizons, from which any sun's shadows follow.
"""

from collections.abc import Iterator
from math import ceil, log2

import moderngl

from minegl.generators.overland import SUMMIT
from minegl.rect import NOWHERE, Rect
from minegl.render.constants import LAND_ROWS, LOOK_DOWN, SHADOW_REACH
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import GlObject
from minegl.render.gl.shaders import Program
from minegl.render.overland.plan import land_plan
from minegl.render.scene.scene import Scene

MOST_DETAIL = 16  # texels a block
PIXELS_A_TEXEL = 2.0  # The detail is the power of two that comes nearest to this.
STEP = 2  # Columns are made this many at a time, which is little enough to cause no hitch.
FILTER_MARGIN = 2  # Columns to each side of a point that shaders may read.
SHADOW_MARGIN = SHADOW_REACH + 2  # Columns to each side whose heights a texel's horizons depend on.
PLAN_STEP = 64  # The plan is made for a multiple of this many columns.
PLAN_MARGIN = 5  # Columns to each side that weathering reads from the plan.
WEATHERING = 0.75  # Blocks by which the land can be higher than its cubes.
TOP = SUMMIT + WEATHERING + LOOK_DOWN * LAND_ROWS
"""Blocks over the ground that the land can reach on the flat view's card."""
PLAIN_TOP = LOOK_DOWN * (LAND_ROWS - 0.5) - 0.2
"""Blocks over the ground that it reaches there at the least, where it has no valley."""

FORMATS = {
    "land_heights": (1, "f4"),
    "land_cover": (4, "f1"),
    "land_slopes": (4, "f1"),
    "land_crests": (1, "f4"),
}
"""The channels and the type of each texture."""


class Land:
    """A stretch of columns is a Rect that is one row high."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._gpu, self._world = scene, scene.gpu, scene.world
        self._textures: dict[str, moderngl.Texture] = {}
        self._framebuffers: list[moderngl.Framebuffer] = []
        self._targets: list[Target] = []  # for the shaper, and for the surveyor
        self._plan: moderngl.Texture | None = None
        self._planned = self._surveyed = NOWHERE
        self._columns, self._has_bushes = 0, False
        self.detail = 0
        """Texels a block."""

    def cover(self, cells: Rect, most_columns: int, zoom: float, *, bushes: bool) -> None:
        """Hold the columns of these cells, in enough detail for a zoom. This may leave another target in use.

        The textures have room for `most_columns`, so that their size does not change as a view moves.
        """
        room = 2 ** ceil(log2(most_columns + 2 * (FILTER_MARGIN + STEP + SHADOW_MARGIN)))
        detail = min(2 ** max(round(log2(zoom / PIXELS_A_TEXEL)), 0), MOST_DETAIL, self._gpu.max_side // room)
        if (room, detail) != (self._columns, self.detail):
            self._resize(room, max(detail, 1))
        if bushes != self._has_bushes:
            self._has_bushes, self._surveyed = bushes, NOWHERE
        old, columns = self._surveyed, _widened(Rect(cells.x, 0, cells.width, 1), FILTER_MARGIN)
        if old.holds(columns):
            return
        new = Rect.between(columns.x // STEP * STEP, 0, -(-columns.right // STEP) * STEP, 1)
        shaped = _widened(new, SHADOW_MARGIN)
        self._load_plan(_widened(shaped, PLAN_MARGIN))
        shaper = self._scene.program("lib/screen", "overland/shape")
        shaper.set(plan_column=self._planned.x, detail=self.detail, has_bushes=bushes)
        self._gpu.gl.use(self._targets[0])
        for texels, lap in self._pieces(shaped.without(_widened(old, SHADOW_MARGIN))):
            self._gpu.draw_rect(shaper.set(lap=lap), texels, self._targets[0].size, blend=False)

        surveyor = self.bind(self._scene.program("lib/screen", "overland/survey")).set(detail=self.detail)
        self._gpu.gl.use(self._targets[1])
        for texels, _ in self._pieces(new.without(old)):
            self._gpu.draw_rect(surveyor, texels, self._targets[1].size, blend=False)
        self._surveyed = new

    def bind(self, program: Program) -> Program:
        """Give a program the textures and uniforms of overland/land.glsl."""
        self._gpu.bind(**{name: self._textures[name] for name in program.samplers if name in FORMATS})
        return program.set(land_columns=self._columns)

    def _resize(self, columns: int, detail: int) -> None:
        gpu, size = self._gpu, (columns * detail, LAND_ROWS * detail)
        old: list[GlObject] = [*self._framebuffers, *self._textures.values()]
        gpu.free(*old)
        self._columns, self.detail, self._surveyed = columns, detail, NOWHERE
        self._textures = {
            name: gpu.texture(*size, dtype=dtype, channels=channels)
            for name, (channels, dtype) in FORMATS.items()
        }
        for texture in self._textures.values():
            texture.repeat_y = False
        textures = list(self._textures.values())
        self._framebuffers = [gpu.own(gpu.ctx.framebuffer(pair)) for pair in (textures[:2], textures[2:])]
        self._targets = [Target(framebuffer.glo, Rect(0, 0, *size)) for framebuffer in self._framebuffers]
        for target in self._targets:
            gpu.gl.draw_to_all(target, 2)

    def _load_plan(self, columns: Rect) -> None:
        if not (self._plan and self._planned.holds(columns)):
            self._planned = columns.aligned(PLAN_STEP)
            plan = land_plan(self._world, self._planned.x, self._planned.right)
            self._gpu.free(self._plan)
            self._plan = self._gpu.texture(self._planned.width, 3 * LAND_ROWS, plan.tobytes(), "f4")
        self._gpu.bind(land_plan=self._plan)

    def _pieces(self, stretches: list[Rect]) -> Iterator[tuple[Rect, int]]:
        """Cut stretches where the textures wrap round. Gives each one's texels, and the shaper's `lap`."""
        for stretch in stretches:
            for piece in stretch.tiles(self._columns, 1):
                left = piece.x % self._columns
                texels = Rect(left, 0, piece.width, LAND_ROWS).scaled(self.detail)
                yield texels, (piece.x - left) * self.detail


def _widened(columns: Rect, margin: int) -> Rect:
    return Rect(columns.x - margin, 0, columns.width + 2 * margin, columns.height)
