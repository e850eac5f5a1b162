"""The props pass: the blocks that a canvas cannot hold, with a quad for each cell.

A prop is a block that is not solid, such as a torch. The flat view paints still ones on its canvas,
and treats glass as a prop too.
"""

from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.scene.chosen import LAYOUT, ChosenCells
from minegl.render.scene.scene import Scene
from minegl.render.scene.tiles import TileTexels

PROP_DEPTH = 0.5  # In the 3D views, props stand in the middle of the map's cubes.
FACE_DEPTH = -0.004  # An animated cube's front stands just before the canvas.
RIM_MARGIN = 0.3  # A rock's material reaches up to this many blocks into the next cell.


def draw_flat_props(scene: Scene, frame: Frame, projection: Projection) -> None:
    _draw(scene, scene.animated_rock, frame, projection, 0, ANIMATED_ROCK=True)
    _draw(scene, scene.tiles, frame, projection, 0, MOVING_TILES=True)
    _draw(scene, scene.animated_props, frame, projection, 0)


def draw_3d_props(scene: Scene, frame: Frame, projection: Projection) -> None:
    scene.gpu.gl.glDepthMask(0)  # What is partly transparent must not hide what comes after it.
    if not projection.first_person:  # A walker never sees the cubes' fronts.
        _draw(scene, scene.animated_rock, frame, projection, FACE_DEPTH, ANIMATED_ROCK=True, CUBES=True)
        _draw(scene, scene.tiles, frame, projection, FACE_DEPTH, MOVING_TILES=True, CUBES=True)
    _draw(scene, scene.props, frame, projection, PROP_DEPTH)


def draw_props_depth(scene: Scene, frame: Frame, projection: Projection) -> None:
    """Make the props that have been drawn hide whatever is drawn behind them later."""
    scene.gpu.gl.glDepthMask(1)
    _draw(scene, scene.props, frame, projection, PROP_DEPTH, DEPTH_ONLY=True)
    scene.gpu.gl.glDepthMask(0)


def draw_halos(scene: Scene, frame: Frame, projection: Projection) -> None:
    """A flickering glow round each flame. It is added over the picture, so no canvas changes."""
    flames = scene.flames
    if flames.count and frame.lit and "blocks" in frame.layers:
        program = scene.program("light/halo", "light/halo", projection)
        program.set(time=frame.time, depth=PROP_DEPTH)
        scene.gpu.gl.switch(BLEND, True)
        scene.gpu.draw_strip(program, flames.buffer, LAYOUT, flames.count)


def _draw(
    scene: Scene,
    cells: ChosenCells | TileTexels | None,
    frame: Frame,
    projection: Projection,
    depth: float,
    **switches: bool,
) -> None:
    if cells and cells.count and "blocks" in frame.layers:
        switches["SUBMERGED"] = scene.liquid_is_on_canvas
        switches["SHAPES"] = scene.world.has_shapes
        program = scene.program("sprites/prop", "sprites/prop", projection, LIGHT=frame.lit, **switches)
        margin = RIM_MARGIN if cells is scene.animated_rock else 0
        program.set(time=frame.time, depth=depth, margin=margin)
        scene.gpu.gl.switch(BLEND, True)
        scene.gpu.draw_strip(program, cells.buffer, LAYOUT, cells.count)
