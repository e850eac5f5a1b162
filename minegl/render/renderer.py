"""Draws a world, through any of the cameras, into whatever framebuffer is in use."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import moderngl
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.rect import Rect
from minegl.render.frame import Frame, Scene, Stance, checked_layers
from minegl.render.gl.enums import DEPTH_TEST
from minegl.render.gl.gpu import Counters, Gpu
from minegl.render.gl.headless import give_back, make_current
from minegl.render.gl.surface import Surface, fitted
from minegl.render.passes.overland import Outdoors
from minegl.render.passes.props import LOOSE, SOLID, Props
from minegl.render.passes.terrain import Painter
from minegl.render.sprites.batch import Batch
from minegl.render.sprites.sprite import Sprite
from minegl.render.terrain.materials import Materials
from minegl.render.terrain.resident import Resident
from minegl.render.views.camera import Camera
from minegl.render.views.flat import FlatView
from minegl.world.chunker import CHUNK
from minegl.world.light import Light
from minegl.world.space import SPRITE_DEPTH
from minegl.world.world import World

if TYPE_CHECKING:
    from minegl.render.views.perspective import Perspective
    from minegl.render.views.solid import SolidView

PROP_DEPTH = 0.5
OVER_FRONT = 0.004  # blocks by which an animated face stands before the canvas
TIME_SPAN = 7200.0  # seconds after which time starts again, to stay exact as a float32
GRID_LINE = Image.new("RGBA", (1, 1), (255, 255, 255, 110))


class _Parts:
    """All that is made again when the world or its theme is replaced."""

    def __init__(self, gpu: Gpu, world: World, materials: Materials, painter: Painter) -> None:
        self.scene = Scene(gpu, world, materials, Resident(gpu, world))
        self.outdoors, self.props, self._painter = Outdoors(self.scene), Props(self.scene), painter
        self.flat = FlatView(self.scene, self.outdoors, painter)
        self._solid: dict[int, SolidView[Any]] = {}
        painter.forget()

    def solid(self, camera: "Perspective") -> "SolidView[Any]":
        if camera.FRONT not in self._solid:
            from minegl.render.views.solid import TiltedView, WalkView

            kind = WalkView if camera.FRONT else TiltedView
            self._solid[camera.FRONT] = kind(self.scene, self.outdoors, self._painter, camera.FRONT)
        return self._solid[camera.FRONT]

    def release(self) -> None:
        for part in (self.scene.resident, self.outdoors, self.props, self.flat):
            part.release()
        for view in self._solid.values():
            view.release()


class Renderer:
    """Follows the world's edits by itself, and leaves the context's state as it found it."""

    def __init__(self, ctx: moderngl.Context, world: World) -> None:
        make_current(ctx)
        self.ctx = ctx
        self.world = world
        """Can be replaced between frames."""
        self._gpu = Gpu(ctx)
        self._materials: Materials | None = None
        self._parts: _Parts | None = None
        self._surface: Surface | None = None
        self._released = False
        give_back()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Free every GL object of this renderer."""
        if not self._released and make_current(self.ctx):
            self._gpu.release()
            give_back()
        self._released = True

    @property
    def counters(self) -> Counters:
        return self._gpu.counters

    def draw(
        self,
        camera: "Camera | Perspective",
        *,
        lights: Iterable[Light] = (),
        layers: Iterable[str] | None = None,
        time: float = 0.0,
        sprites: Sequence[Sprite] = (),
        overlay: Sequence[Sprite] = (),
        grid: bool = False,
        parallax: bool = True,
        stretch: bool = False,
    ) -> None:
        """Draw into the viewport in use. Where the layers draw nothing, the framebuffer is left alone.

        `lights` move freely, and `time`, in seconds, runs animated blocks. `sprites` stand in the world
        and `overlay` lies over the picture. `grid` shows the chunks. For a flat camera, `parallax=False`
        fixes the sky and the overland to the map, so that pictures join, and `stretch=True` scales
        what is already painted instead of painting again, for the frames of a zoom gesture.
        """
        if self._released or not make_current(self.ctx):
            raise MineglError("this renderer or its context has been released; make a new one")
        if not hasattr(camera, "to_world"):
            raise TypeError(f"{camera!r} is no camera; use Camera(x, y, zoom), TiltedCamera or WalkCamera")
        if not math.isfinite(time):
            raise BadValue(f"time must be a number of seconds, not {time}")
        chosen, gl = checked_layers(layers), self._gpu.gl
        target = gl.begin()
        try:
            if target.viewport.area:
                frame = Frame(target, chosen, tuple(lights), time % TIME_SPAN, sprites, grid)
                if isinstance(camera, Camera):
                    self._draw_flat(self._current_parts(), frame, camera, parallax, stretch)
                else:
                    self._draw_solid(self._current_parts(), frame, camera)
                if overlay:
                    gl.use(target)
                    self._batch.draw_on_screen(overlay, target.size)
        except BaseException:
            self._drop_parts()  # a generator can fail halfway through an update
            raise
        finally:
            gl.end()
            give_back()

    @cached_property
    def _painter(self) -> Painter:
        return Painter(self._gpu)

    @cached_property
    def _batch(self) -> Batch:
        return Batch(self._gpu)

    def _current_parts(self) -> _Parts:
        world, materials = self.world, self._materials
        if not materials or materials.theme is not world.theme:
            new = Materials(self._gpu, world.theme)
            if materials:
                materials.release()
            self._materials = materials = new
            self._drop_parts()
        if not self._parts or self._parts.scene.world is not world:
            self._drop_parts()
            self._parts = _Parts(self._gpu, world, materials, self._painter)
        return self._parts

    def _drop_parts(self) -> None:
        if self._parts:
            self._parts.release()
        self._parts = None

    def _draw_flat(self, parts: _Parts, frame: Frame, camera: Camera, parallax: bool, stretch: bool) -> None:
        stance = parts.flat.draw(frame, camera, parallax=parallax, stretch=stretch)
        if "blocks" in frame.layers:
            parts.props.draw(SOLID, frame, stance, 0)
        self._draw_loose(parts, frame, stance, in_depth=False)

    def _draw_solid(self, parts: _Parts, frame: Frame, camera: "Perspective") -> None:
        gl, size, view = self._gpu.gl, frame.target.size, parts.solid(camera)
        surface = self._surface = fitted(self._gpu, self._surface, size, depth=True)
        stance = view.prepare(frame, camera)
        gl.use(surface.target)
        if "sky" not in frame.layers:
            gl.clear()
        gl.clear(depth=True)
        view.draw(frame, camera, stance)
        gl.glDepthMask(0)
        if "blocks" in frame.layers and not camera.FRONT:
            parts.props.draw(SOLID, frame, stance, -OVER_FRONT)
        self._draw_loose(parts, frame, stance, in_depth=True)
        gl.use(frame.target)
        surface.show(Rect(0, 0, *size), frame.target, 0, 0, opaque="sky" in frame.layers)

    def _draw_loose(self, parts: _Parts, frame: Frame, stance: Stance, *, in_depth: bool) -> None:
        """What stands in the tunnels: blocks that are not solid, then sprites. Last comes the grid."""
        scene, sprites, lit = parts.scene, frame.sprites, "light" in frame.layers
        if "blocks" in frame.layers:
            parts.props.draw(LOOSE, frame, stance, PROP_DEPTH)
        if in_depth:
            if inside := [sprite for sprite in sprites if not sprite.front]:
                self._batch.draw_in_world(scene, inside, stance, SPRITE_DEPTH, lit=lit)
            self._gpu.gl.switch(DEPTH_TEST, False)
            sprites = [sprite for sprite in sprites if sprite.front]
        if sprites:
            self._batch.draw_in_world(scene, sprites, stance, 0, lit=lit)
        if frame.grid:
            lines = _grid_lines(scene.resident.area & scene.world.bounds.aligned(CHUNK), 1 / stance.zoom)
            self._batch.draw_in_world(scene, lines, stance._replace(defines=()), 0, lit=False)


def _grid_lines(cells: Rect, thickness: float) -> list[Sprite]:
    x, y = cells.x + cells.width / 2, cells.y + cells.height / 2
    half = thickness / 2
    return [
        *(
            Sprite(GRID_LINE, line + half, y, thickness, cells.height)
            for line in range(cells.x, cells.right + 1, CHUNK)
        ),
        *(
            Sprite(GRID_LINE, x, line + half, cells.width, thickness)
            for line in range(cells.y, cells.bottom + 1, CHUNK)
        ),
    ]
