"""Two passes that lie over a finished picture: fog of war, and the light by itself."""

from minegl.rect import Rect
from minegl.render.cameras.projection import Projection
from minegl.render.frame import Frame
from minegl.render.gl import enums as GL
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import AnyTexture
from minegl.render.scene.scene import Scene


def draw_fog_of_war(
    scene: Scene, frame: Frame, projection: Projection, depth: AnyTexture | None = None
) -> None:
    """The 3D views give their depth buffer."""
    if not (fog := scene.fog_of_war):
        return
    size, bounds = frame.target.size, scene.world.bounds.moved(-projection.origin[0], -projection.origin[1])
    projection = projection._replace(fog=None)
    program = scene.program("lib/screen", "effects/fog_of_war", projection, DEPTH=depth is not None)
    program.set(fog_mask=fog.ring.mask, map_bounds=(bounds.x, bounds.y, bounds.right, bounds.bottom))
    scene.gpu.bind(picture=fog.texture, picture_relief=depth or fog.texture)
    scene.gpu.draw_rect(program, Rect(0, 0, *size), size, blend=True)


def multiply_by_light(scene: Scene, target: Target, projection: Projection) -> None:
    """The target is in use. Its alpha stays as it is."""
    program = scene.program("lib/screen", "light/multiplier", projection, LIGHT=True)
    scene.gpu.gl.glBlendFuncSeparate(GL.ZERO, GL.SRC_COLOR, GL.ZERO, GL.ONE)
    scene.gpu.draw_rect(program, Rect(0, 0, *target.size), target.size, blend=True)
    scene.gpu.gl.glBlendFuncSeparate(*(GL.ONE, GL.ONE_MINUS_SRC_ALPHA) * 2)
