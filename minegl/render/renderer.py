"""Draws a world, through any of the cameras, into whatever framebuffer is in use.

The passes of a frame are listed in views/flat.py, views/tilted.py and views/walk.py.
"""

import math
import weakref
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

import moderngl

from minegl.errors import BadValue, MineglError
from minegl.render.cameras.flat import Camera
from minegl.render.cameras.perspective import Perspective, TiltedCamera, WalkCamera
from minegl.render.constants import TIME_SPAN
from minegl.render.frame import Frame, checked_layers
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import Counters, Gpu
from minegl.render.gl.headless import make_current, restore_window_context
from minegl.render.scene.materials import Materials
from minegl.render.scene.scene import Scene
from minegl.render.sprites.sprite import AnySprite, Sprite
from minegl.render.views.flat import draw_flat
from minegl.render.views.passes import Passes
from minegl.render.views.tilted import draw_tilted
from minegl.render.views.walk import draw_walk
from minegl.theme.sky import NOON
from minegl.world.light import Light
from minegl.world.light.lamp import Lighting
from minegl.world.world import World

# The Gpus of renderers that were dropped without `release`. The garbage collector can run on any thread
# and with any context current, so they wait here until their own context is next used.
_dropped: list[Gpu] = []


class Renderer:
    """Follows the world's edits by itself, and leaves the context's state as it found it."""

    def __init__(self, ctx: moderngl.Context, world: World) -> None:
        make_current(ctx)
        self.ctx = ctx
        self.world = world
        """Can be replaced between frames."""
        self._gpu = Gpu(ctx)
        self._materials: Materials | None = None
        self._passes: Passes | None = None
        self._on_drop = weakref.finalize(self, _dropped.append, self._gpu)
        restore_window_context()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        """Free every GL object of this renderer."""
        if self._on_drop.alive and make_current(self.ctx):
            self._gpu.release()
            restore_window_context()
        self._on_drop.detach()
        self._materials = self._passes = None

    @property
    def counters(self) -> Counters:
        return self._gpu.counters

    def draw(
        self,
        camera: Camera | Perspective,
        *,
        lights: Iterable[Light] = (),
        hour: float = NOON,
        ambient: float = 1.0,
        layers: Iterable[str] | None = None,
        time: float = 0.0,
        sprites: Iterable[AnySprite] = (),
        overlay: Iterable[Sprite] = (),
        grid: bool = False,
        parallax: bool = True,
        stretch: bool | float = False,
    ) -> None:
        """Draw into the viewport in use. Where the layers draw nothing, the framebuffer is left alone.

        `lights` move freely, `hour` is the time of day, `ambient` multiplies the light of unlit rock,
        and `time`, in seconds, runs animated blocks and flames. `sprites` stand in the world
        and `overlay` lies over the picture. `grid` shows the chunks. For a flat camera, `parallax=False`
        fixes the sky and the overland to the map, so that pictures join, and `stretch=True` scales
        what is already painted instead of painting again, for the frames of a zoom gesture.
        A number over 1 paints that many times more coarsely, for frames with large edits.
        """
        if not isinstance(camera, Camera | TiltedCamera | WalkCamera):
            raise TypeError(f"{camera!r} is no camera; use Camera(x, y, zoom), TiltedCamera or WalkCamera")
        if not math.isfinite(time):
            raise BadValue(f"time must be a number of seconds, not {time}")
        # These can run the caller's code, which must not find the GL state half changed.
        layers, sprites, overlay = checked_layers(layers), list(sprites), list(overlay)
        lighting = Lighting.checked(lights, hour, ambient)
        target = self._begin()
        try:
            if target.viewport.area:
                is_flat, time = isinstance(camera, Camera), time % TIME_SPAN
                frame = Frame(target, is_flat, layers, lighting, time, sprites, grid, parallax, stretch)
                passes = self._current_passes()
                if isinstance(camera, Camera):
                    draw_flat(passes, frame, camera)
                elif isinstance(camera, TiltedCamera):
                    draw_tilted(passes, frame, camera)
                else:
                    draw_walk(passes, frame, camera)
                passes.sprites.draw_overlay(target, overlay)
        except BaseException:
            self._drop_passes()  # A user's generator can fail halfway through an update.
            raise
        finally:
            self._gpu.gl.end()
            restore_window_context()

    def draw_overlay(self, sprites: Iterable[Sprite]) -> None:
        """Draw sprites as `overlay` does, over whatever is in the viewport in use."""
        sprites = list(sprites)
        target = self._begin()
        try:
            if target.viewport.area:
                self._current_passes().sprites.draw_overlay(target, sprites)
        finally:
            self._gpu.gl.end()
            restore_window_context()

    def _begin(self) -> Target:
        if not (self._on_drop.alive and make_current(self.ctx)):
            raise MineglError("this renderer or its context has been released; make a new one")
        if _dropped:
            _free_dropped(self.ctx)
        return self._gpu.gl.begin()

    def _current_passes(self) -> Passes:
        """They are made again when the world or its theme is replaced."""
        world, materials = self.world, self._materials
        if not materials or materials.theme is not world.theme:
            new = Materials(self._gpu, world.theme)
            if materials:
                materials.release()
            self._materials = materials = new
            self._drop_passes()
        if not self._passes or self._passes.scene.world is not world:
            self._drop_passes()
            self._passes = Passes(Scene(self._gpu.scope(), world, materials))
        return self._passes

    def _drop_passes(self) -> None:
        if self._passes:
            self._passes.scene.gpu.release()
        self._passes = None


def _free_dropped(current: moderngl.Context) -> None:
    for gpu in list(_dropped):
        if gpu.ctx is current:
            _dropped.remove(gpu)
            gpu.release()
        elif isinstance(gpu.ctx.mglo, moderngl.InvalidObject):  # Its objects went with its context.
            with suppress(ValueError):  # Another thread may have seen that too.
                _dropped.remove(gpu)
