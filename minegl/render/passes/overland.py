"""The overland pass: the hills of cubes behind the map, which are in perspective even in the flat view."""

from functools import lru_cache, partial
from math import ceil, floor

import numpy as np

from minegl.colours import Colour, unit_colour
from minegl.generators.overland import ROWS, Overland
from minegl.rect import Rect
from minegl.render.cameras.perspective import Perspective
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import cells_under
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene.meshes.faces import overland_faces
from minegl.render.scene.meshes.sections import Sections
from minegl.render.scene.scene import Scene
from minegl.theme.sky import NOON, Keyframe, towards_sun
from minegl.world.space import MAX_VALLEY, WALL_DEPTH

SECTION = 16, 1  # cells
HAZE = 0.03  # Each row takes this much more of the sky's colour than the one before it.
OVERLAP = 0.01  # Quads overlap by this many pixels, which is more than a rasteriser moves a vertex by.
FOCAL_LENGTH = 1100  # In the flat view, the pixels from the eye to the map, or the view's width if larger.
LOOK_DOWN = 0.27  # In the flat view, the eye's height over the ground as a share of its distance.


class OverlandPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._unordered = Sections(scene, partial(overland_faces, back_to_front=False), SECTION)
        self._back_to_front = Sections(scene, partial(overland_faces, back_to_front=True), SECTION)

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Draw in these parts of `view`. The target need have no depth buffer."""
        if "overland" not in frame.layers:
            return
        gl, ground = self._scene.gpu.gl, self._scene.world.ground
        top = floor((ground - Overland.levels - ROWS * LOOK_DOWN) * zoom)
        bottom = ceil((ground + MAX_VALLEY + 1) * zoom)
        for part in parts:
            if (part := part & Rect.between(part.x, top, part.right, bottom)).area:
                projection = _flat_projection(view, zoom, ground, frame.parallax)
                columns = _columns_in_sight(view, zoom, frame.parallax)
                gl.use(frame.target.clipped(part.moved(-view.x, -view.y)))
                gl.switch(BLEND, False)
                self._draw(frame, columns, cells_under(view, zoom), projection, HAZE, back_to_front=True)
        gl.use(frame.target)

    def draw_3d(self, frame: Frame, camera: Perspective, projection: Projection, seen: Rect) -> None:
        """Draw with the depth test. `seen` is the cells of the map that are in sight."""
        if "overland" in frame.layers and seen.y < self._scene.world.ground + MAX_VALLEY:
            columns = camera.sight(frame.target.size, WALL_DEPTH, WALL_DEPTH + ROWS)
            haze = 0 if projection.first_person else HAZE  # A walker has fog instead.
            self._draw(frame, columns, seen, projection, haze, back_to_front=False)

    def _draw(
        self,
        frame: Frame,
        columns: Rect,
        seen: Rect,
        projection: Projection,
        haze: float,
        *,
        back_to_front: bool,
    ) -> None:
        world, hour = self._scene.world, frame.lighting.hour
        sky = world.theme.at_hour(hour)
        # Lamps in the open air light the nearest hills.
        air = seen & (seen.x, world.ground - Overland.levels, seen.width, Overland.levels)
        lamps = frame.lit and self._scene.light.outshines(air, sky.daylight)
        left, top = projection.origin
        program = self._scene.program("cubes/face", "cubes/face", projection, OVERLAND=True, LAMPS=lamps)
        program.set(
            open_air=(air.x - left + 0.5, air.y - top + 0.5, air.right - left - 0.5, air.bottom - top - 0.5),
            daylight=unit_colour(sky.daylight) if frame.lit else (1, 1, 1),
            towards_sun=towards_sun(sky.hour if frame.lit else NOON),
            haze_colour=_haze_colour(sky, world.theme.daylight),
            haze=haze,
            overlap=OVERLAP / projection.zoom if back_to_front else 0,
        )
        sections = self._back_to_front if back_to_front else self._unordered
        cells = Rect(columns.x, world.ground, columns.width, 1) & world.bounds
        sections.draw(program, cells, projection.origin, farthest_first=back_to_front)


@lru_cache(maxsize=1)
def _haze_colour(sky: Keyframe, noon: Colour) -> tuple[float, ...]:
    """It dims with the daylight, so that hills stand out against a sunset."""
    colour = 0.5 * np.array(unit_colour(sky.horizon)) + 0.42 * np.array(unit_colour(sky.zenith))
    return tuple((colour * (0.75 + 0.25 * min(sky.daylight) / max(min(noon), 1))).tolist())


def _flat_projection(view: Rect, zoom: float, ground: int, parallax: bool) -> Projection:
    """A perspective that leaves the wall's plane as the flat view has it."""
    middle_x, middle_y = (view.x + view.width / 2) / zoom, (view.y + view.height / 2) / zoom
    across, down = 2 * zoom / view.width, -2 * zoom / view.height
    shrink = _shrink(view, zoom, parallax)
    sideways, lift = -(middle_x % 1) * across, (ground - middle_y) * down
    matrix = np.array(
        [
            [across, 0, 0, 0],
            [0, down, 0, 0],
            [0, lift * shrink - LOOK_DOWN * down, 1 / (ROWS + 1), shrink],
            [sideways, lift, 0, 1],
        ]
    )
    matrix[3] -= WALL_DEPTH * matrix[2]
    return Projection((floor(middle_x), ground), tuple(matrix.ravel().tolist()), zoom)


def _shrink(view: Rect, zoom: float, parallax: bool) -> float:
    """What w gains for a block of depth. Without parallax it is 0, so that neighbouring pictures join."""
    return zoom / max(FOCAL_LENGTH, view.width) if parallax else 0


def _columns_in_sight(view: Rect, zoom: float, parallax: bool) -> Rect:
    """Those that show in the overland's last row, which is the most."""
    middle = floor((view.x + view.width / 2) / zoom)
    reach = ceil(view.width / 2 / zoom * (1 + ROWS * _shrink(view, zoom, parallax))) + 1
    return Rect(middle - reach, 0, 2 * reach, 1)
