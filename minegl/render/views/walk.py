"""The walk view: first person, over the overland and through the tunnels. It uses no canvas."""

from math import floor

import numpy as np

from minegl.colours import unit_colour
from minegl.generators.overland import ROWS
from minegl.rect import Rect
from minegl.render.cameras.perspective import WalkCamera
from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.passes.props import draw_3d_props, draw_halos, draw_props_depth
from minegl.render.views.passes import Passes
from minegl.theme.liquids import FULL
from minegl.world.space import WALL_DEPTH
from minegl.world.world import World

NEAR_ZOOM = 128  # Sprites and light keep enough detail for this many pixels a block.
GLOOM_DEPTH = 2.0  # This many rows under the surface, the fog has turned from haze to darkness.
HAZE_START = 7  # blocks from the eye
SIGHT_UNDER = 24  # Blocks that a walker would see in a liquid with no opacity.
MURK = 0.55  # The share of the way to complete fog at which that walker's sight begins.


def draw_walk(passes: Passes, frame: Frame, camera: WalkCamera) -> None:
    scene, size, sky = passes.scene, frame.target.size, passes.scene.theme.sky
    around = Rect(*camera.origin, 1, 1).grown(int(camera.SIGHT) + 1)  # all round, so turning loads nothing
    seen = camera.sight(size, camera.FRONT, WALL_DEPTH + ROWS) & around
    eye_depth = _depth_under_surface(scene.world, camera)
    gloom = min(eye_depth / GLOOM_DEPTH, 1)
    horizon = scene.theme.at_hour(frame.lighting.hour).horizon
    fog = np.array(unit_colour(horizon)) * (1 - gloom) + np.array(unit_colour(sky.deep)) * gloom
    projection = camera.projection(size, NEAR_ZOOM, tuple(fog.tolist()), HAZE_START * (1 - gloom))

    scene.update(frame, around.grown(1), NEAR_ZOOM)
    if scene.shows_liquids:
        projection = _seen_through_liquid(scene.world, projection)
    with passes.depth_tested(frame, projection):
        passes.cubes.draw_walk(frame, projection, seen)
        passes.sky.draw_walk(frame, camera, projection, eye_depth)
        passes.sky_layers.draw_3d(frame, camera, projection, seen, eye_depth)
        passes.overland.draw_3d(frame, camera, projection, seen)
        passes.decor.draw(frame, projection, around)
        draw_3d_props(scene, frame, projection)
        draw_halos(scene, frame, projection)
        if passes.cubes.has_glass:  # A walker sees props on both sides of a pane.
            draw_props_depth(scene, frame, projection)
        passes.cubes.draw_glass(frame, projection, seen)
        passes.sprites.draw_3d(frame, projection)
        passes.liquids.draw_3d(frame, projection)
        passes.sprites.draw_grid(frame, projection)


def _seen_through_liquid(world: World, projection: Projection) -> Projection:
    """The same projection, but with a liquid's own fog if the eye is in one."""
    fog = projection.fog
    assert fog
    x, y = projection.origin[0] + floor(fog.eye[0]), projection.origin[1] + floor(fog.eye[1])
    if fog.eye[2] > 1 or world.level(x, y) <= FULL * (1 - fog.eye[1] % 1):
        return projection
    liquid = world.theme.liquids[world.liquid(x, y)]
    colour = np.array(unit_colour(liquid.colour))
    if not liquid.molten:
        colour = 0.3 * colour + 0.6 * np.array(unit_colour(liquid.deep))
    sight = SIGHT_UNDER * (1 - liquid.opacity) + 2
    fog_range = -MURK * sight, (1 - MURK) / sight
    return projection._replace(fog=fog._replace(fog_colour=tuple(colour.tolist()), fog_range=fog_range))


def _depth_under_surface(world: World, camera: WalkCamera) -> float:
    """In rows, from the surface as it was first made."""
    column = min(max(camera.origin[0], 0), world.width - 1)
    return max(float(camera.y - world.skyline(column, column + 1)[0]), 0.0)
