"""Draws a tiny world with one of everything, unseen, so that no shader is compiled in the middle of play.

Compiling alone would not do, as many drivers leave part of the work until a shader first draws.
"""

import numpy as np
from PIL import Image

from minegl.rect import NOWHERE, Rect
from minegl.render.cameras.flat import Camera
from minegl.render.cameras.perspective import WalkCamera
from minegl.render.frame import Frame
from minegl.render.gl.gpu import Counters, Gpu
from minegl.render.scene.materials import Materials
from minegl.render.scene.scene import Scene
from minegl.render.sprites.columns import checked_sprites
from minegl.render.sprites.sprite import Sprite
from minegl.render.views.frame import AnyCamera, draw_frame
from minegl.render.views.passes import Passes
from minegl.theme.blocks import NO_WALL
from minegl.theme.shapes import Shape
from minegl.theme.sky import SkyLayer
from minegl.theme.theme import Theme
from minegl.world.cells import Cells
from minegl.world.decor import PIECE, Pieces, Placement
from minegl.world.light.lamp import Light, Lighting
from minegl.world.world import World

SIDE, GROUND, ZOOM = 28, 4, 10.0  # cells, and pixels a block
VIEW = 320, 560  # pixels, which show the whole world and the sun
# Each way in which two kinds of rock (a and b), a prop (p) and air can meet.
MEETINGS = [
    ".aa.ab.....",
    ".aa.ab.ab..",
    ".p.....pp.p",
]


def rehearse(gpu: Gpu, materials: Materials, frame: Frame, camera: AnyCamera, like: World) -> None:
    """Use every shader that later frames with this kind of camera, these layers and this target could need.

    Fine weights and shapes need variants of their own, which are compiled only if the world `like` has them.
    """
    materials.load_all()
    world, scope = _stage_set(materials.theme, like.has_shapes), gpu.scope()
    world.blend_scale, scope.counters = like.blend_scale, Counters()
    passes = Passes(Scene(scope, world, materials, _EveryKind(world)))
    passes.sky_layers.layers = [SkyLayer(layer.image) for layer in world.theme.sky.layers[:1]]
    target = frame.target._replace(viewport=Rect(0, 0, *VIEW), scissor=NOWHERE)
    sprites = checked_sprites([Sprite(Image.new("RGB", (1, 1)), 1, 1, 1, 1)])
    frame = Frame(target, frame.is_flat, frame.layers, Lighting.checked([], 12, 1), 1.0, sprites, fog="fog")
    middle = SIDE / 2, SIDE / 2
    camera = WalkCamera(*middle) if isinstance(camera, WalkCamera) else type(camera)(*middle, ZOOM)
    try:
        draw_frame(passes, frame, camera)
        _add_one_of_each_block(world)
        night = Lighting.checked([Light(SIDE / 2, 1)], 0, 1)
        draw_frame(passes, frame._replace(lighting=night), camera)
        _flood(world)
        if isinstance(camera, Camera):
            frame, camera = frame._replace(stretch=True), Camera(*middle, ZOOM + 1)
        draw_frame(passes, frame, camera)
        passes.sprites.draw_overlay(target, sprites)
    finally:
        scope.release()


def _stage_set(theme: Theme, has_shapes: bool) -> World:
    """A world with sky, a floor, and MEETINGS twice: in front of one wall, and in front of several."""
    # Blocks that do not glow come first, so that the first frame has daylight alone.
    blocks_by_glow = sorted(theme.blocks, key=lambda block: theme.glow[block].max())
    rocks = [block for block in blocks_by_glow if theme.opaque[block]] or [0]
    # Tiles need fewer shaders than other rock does, so they come last.
    rocks = sorted(rocks, key=lambda block: bool(theme.tiled[block]))[:2]
    prop = next((block for block in blocks_by_glow if theme.still_prop_ids[block]), 0)
    ids = {".": 0, "a": rocks[0], "b": rocks[-1], "p": prop}
    meetings = np.array([[ids[letter] for letter in row] for row in MEETINGS])
    blocks, walls = np.zeros((2, SIDE, SIDE), np.uint8)
    walls[:GROUND] = walls[GROUND + 1 : GROUND + 6, 14::2] = NO_WALL
    blocks[GROUND, :20] = ids["a"]  # The rest of the ground is a valley.
    blocks[GROUND + 2 : GROUND + 5, 1:12] = blocks[GROUND + 2 : GROUND + 5, 15:26] = meetings
    blocks[-3:] = ids["a"]
    shapes = np.zeros_like(blocks)
    # One is among rock of one kind, and one among two kinds.
    shapes[GROUND, 19] = shapes[GROUND + 2, 20] = Shape.BOTTOM_LEFT
    world = World.from_blocks(
        blocks, walls=walls, shapes=shapes if has_shapes else None, ground=GROUND, theme=theme
    )
    world.add_channel("fog")
    return world


def _add_one_of_each_block(world: World) -> None:
    theme = world.theme
    traits = np.stack([theme.solid, theme.opaque, theme.animated, theme.flames, theme.tiled], axis=1)
    one_of_each = {tuple(traits[number]): number for number in theme.blocks}
    for index, block in enumerate(one_of_each.values()):
        x, y = 2 * index % SIDE, GROUND + 7 + 2 * (2 * index // SIDE)
        world.set_block(x, y, block)
        if world.has_shapes and theme.tiled[block] and theme.solid[block]:
            world.set_shape(x, y, Shape.BOTTOM_LEFT)


def _flood(world: World) -> None:
    """Add a pool and a fall of a clear liquid, and the same of a molten one."""
    by_molten = {liquid.molten: liquid.name for liquid in world.theme.liquids.values()}
    for left, liquid in zip((0, SIDE // 2), by_molten.values(), strict=False):
        world.pour(left, SIDE - 7, SIDE // 2 - 2, 4, liquid)
        world.pour(left + 3, SIDE - 11, 2, 4, liquid, 20)


class _EveryKind(Placement):
    """Puts a piece of every kind of decor in the middle of the world, whatever its own rules are."""

    def pieces_among(self, cells: Cells) -> Pieces:
        pieces = np.zeros(len(self._rules), PIECE)
        pieces["kind"] = np.arange(len(pieces))
        pieces["cell"], pieces["box"] = (SIDE // 2, GROUND + 1), (0, 0, 1, 1)
        return pieces if cells.area.holds(Rect(SIDE // 2, GROUND + 1, 1, 1)) else pieces[:0]
