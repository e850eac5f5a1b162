"""Draws a world, through any of the cameras, into whatever framebuffer is in use."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Self

import moderngl
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.render.batch import Batch
from minegl.render.camera import Camera
from minegl.render.driver import DEPTH_TEST
from minegl.render.flat import FlatView
from minegl.render.frame import Frame, Scene, Stance, checked_layers
from minegl.render.gpu import Counters, Gpu
from minegl.render.headless import make_current
from minegl.render.materials import Materials
from minegl.render.outdoors import Outdoors
from minegl.render.props import LOOSE, SOLID, Props
from minegl.render.resident import Resident
from minegl.render.sprite import Sprite
from minegl.render.surface import Surface, fitted
from minegl.world.chunker import CHUNK
from minegl.world.light import Light
from minegl.world.rect import Rect
from minegl.world.space import SPRITE_DEPTH
from minegl.world.world import World

if TYPE_CHECKING:
    from minegl.render.perspective import Perspective
    from minegl.render.solid import SolidView

PROP_DEPTH = 0.7
TIME_SPAN = 7200.0  # seconds after which time starts again, to stay exact as a float32
GRID_LINE = Image.new("RGBA", (1, 1), (255, 255, 255, 110))


class _Parts:
    """All that is made again when the world or its theme is replaced."""

    def __init__(self, gpu: Gpu, world: World, materials: Materials) -> None:
        self.scene = Scene(gpu, world, materials, Resident(gpu, world))
        self.outdoors, self.props = Outdoors(self.scene), Props(self.scene)
        self.solid: SolidView | None = None

    def drop_solid(self) -> None:
        if self.solid:
            self.solid.release()
        self.solid = None

    def release(self) -> None:
        self.drop_solid()
        for part in (self.scene.resident, self.outdoors, self.props):
            part.release()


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

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Free every GL object of this renderer."""
        if not self._released and make_current(self.ctx):
            self._gpu.release()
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
        if not math.isfinite(time):
            raise BadValue(f"time must be a number of seconds, not {time}")
        chosen, gl = checked_layers(layers), self._gpu.gl
        with gl.borrowed() as target:
            if not target.viewport.area:
                return
            frame = Frame(target, chosen, tuple(lights), time % TIME_SPAN, sprites, grid)
            try:
                parts = self._current_parts()
                if isinstance(camera, Camera):
                    self._draw_flat(parts, frame, camera, parallax, stretch)
                else:
                    self._draw_solid(parts, frame, camera)
            except BaseException:
                self._drop_parts()  # a generator can fail halfway through an update
                raise
            if overlay:
                gl.use(target)
                self._batch.draw_on_screen(overlay, target.size)

    @cached_property
    def _flat(self) -> FlatView:
        return FlatView(self._gpu)

    @cached_property
    def _batch(self) -> Batch:
        return Batch(self._gpu)

    def _current_parts(self) -> _Parts:
        world, scene = self.world, self._parts and self._parts.scene
        if (
            not self._parts
            or not scene
            or scene.world is not world
            or scene.materials.theme is not world.theme
        ):
            materials = self._materials
            if not materials or materials.theme is not world.theme:
                self._materials = Materials(self._gpu, world.theme)
                if materials:
                    materials.release()
            assert self._materials
            self._drop_parts()
            self._parts = _Parts(self._gpu, world, self._materials)
        self._parts.scene.materials.use()
        return self._parts

    def _drop_parts(self) -> None:
        if self._parts:
            self._parts.release()
        self._parts = None
        self._flat.forget()

    def _draw_flat(self, parts: _Parts, frame: Frame, camera: Camera, parallax: bool, stretch: bool) -> None:
        parts.drop_solid()  # its meshes would miss the edits that this view takes
        stance = self._flat.draw(
            parts.scene, parts.outdoors, frame, camera, parallax=parallax, stretch=stretch
        )
        if "blocks" in frame.layers:
            parts.props.draw(SOLID, frame, stance, 0)
        self._draw_loose(parts, frame, stance)

    def _draw_solid(self, parts: _Parts, frame: Frame, camera: "Perspective") -> None:
        from minegl.render.solid import SolidView

        gl, size = self._gpu.gl, frame.target.size
        self._flat.forget()
        if not parts.solid or parts.solid.front != camera.FRONT:
            parts.drop_solid()
            parts.solid = SolidView(parts.scene, parts.outdoors, camera.FRONT)
        surface = self._surface = fitted(self._gpu, self._surface, size, depth=True)
        stance = parts.solid.prepare(frame, camera)
        gl.use(surface.target)
        gl.clear()
        gl.clear(depth=True)
        parts.solid.draw(frame, camera, stance, animated=parts.props.any_solid)
        gl.glDepthMask(0)
        self._draw_loose(parts, frame, stance)
        gl.use(frame.target)
        surface.show(Rect(0, 0, *size), frame.target, 0, 0, opaque="sky" in frame.layers)

    def _draw_loose(self, parts: _Parts, frame: Frame, stance: Stance) -> None:
        """What stands in the tunnels: blocks that are not solid, then sprites. Last comes the grid."""
        scene = parts.scene
        if "blocks" in frame.layers:
            parts.props.draw(LOOSE, frame, stance, PROP_DEPTH)
        inside, front, lit = frame.sprites, [], "light" in frame.layers
        if parts.solid:
            inside, front = [s for s in inside if not s.front], [s for s in inside if s.front]
        if inside:
            self._batch.draw_in_world(scene, inside, stance, SPRITE_DEPTH, lit=lit)
        self._gpu.gl.switch(DEPTH_TEST, False)
        if front:
            self._batch.draw_in_world(scene, front, stance, 0, lit=lit)
        if frame.grid:
            lines = _grid_lines(scene.resident.area & scene.world.bounds.aligned(CHUNK), 1 / stance.zoom)
            self._batch.draw_in_world(scene, lines, stance, 0, lit=False)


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
