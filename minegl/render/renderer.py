"""Draws a world, through any of the cameras, into whatever framebuffer is in use.

The passes of a frame are listed in views/flat.py, views/tilted.py and views/walk.py.
"""

import math
import weakref
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Self

import moderngl

from minegl.errors import BadType, BadValue, MineglError
from minegl.render.cameras.flat import Camera
from minegl.render.cameras.perspective import Perspective, TiltedCamera, WalkCamera
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import cells_under
from minegl.render.constants import TIME_SPAN
from minegl.render.effects.effect import Effect
from minegl.render.frame import Frame, checked_effects, checked_layers
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import Counters, Gpu
from minegl.render.gl.headless import make_current, restore_window_context
from minegl.render.passes.over import multiply_by_light
from minegl.render.rehearsal import rehearse
from minegl.render.scene.materials import Materials
from minegl.render.scene.scene import Scene
from minegl.render.sprites.columns import checked_sprites
from minegl.render.sprites.sprite import AnySprite
from minegl.render.views.frame import draw_frame
from minegl.render.views.passes import Passes
from minegl.theme.sky import NOON
from minegl.world.decor import Placement
from minegl.world.light import Light
from minegl.world.light.lamp import Lighting
from minegl.world.world import World

# The Gpus of renderers that were dropped without `release`. The garbage collector can run on any thread
# and with any context current, so they wait here until their own context is next used.
_dropped: list[Gpu] = []


class Renderer:
    """Follows the world's edits by itself, and leaves the context's state as it found it."""

    def __init__(self, ctx: moderngl.Context, world: World, *, precompile: bool = True) -> None:
        """Its first frame loads every texture and shader that later ones could need, so that none stalls.

        For a single picture, `precompile=False` is quicker.
        """
        make_current(ctx)
        self.ctx = ctx
        self.world = world
        """Can be replaced between frames."""
        self._gpu = Gpu(ctx)
        self._materials: Materials | None = None
        self._passes: Passes | None = None
        self._rehearses = precompile
        self._rehearsed: set[tuple[object, ...]] = set()  # each kind of camera, with a set of layers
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
        fog: str | None = None,
        effects: Iterable[Effect] = (),
        overlay: Iterable[AnySprite] = (),
        grid: bool = False,
        parallax: bool = True,
        stretch: bool | float = False,
    ) -> None:
        """Draw into the viewport in use. Where the layers draw nothing, the framebuffer is left alone.

        `lights` move freely, `hour` is the time of day, `ambient` multiplies the light of unlit rock,
        and `time`, in seconds, runs animated blocks and flames. `sprites` stand in the world. `fog` names
        a channel that hides the cells in which it is 0. `effects` then change the picture in turn, and
        `overlay` lies over it. `grid` shows the chunks.

        For a flat camera, `parallax=False` fixes the sky and the overland to the map, so that pictures join.
        `stretch=True` scales what is already painted instead of painting again, for the frames of a zoom
        gesture. A number over 1 paints that many times more coarsely, for frames with large edits.
        """
        if not isinstance(camera, Camera | TiltedCamera | WalkCamera):
            raise TypeError(f"{camera!r} is no camera; use Camera(x, y, zoom), TiltedCamera or WalkCamera")
        if not math.isfinite(time):
            raise BadValue(f"time must be a number of seconds, not {time}")
        # These can run the caller's code, which must not find the GL state half changed.
        layers, lighting = checked_layers(layers), Lighting.checked(lights, hour, ambient)
        in_world, on_top = checked_sprites(sprites), checked_sprites(overlay)
        effects = checked_effects(effects)
        lookups = frozenset().union(*(effect.all_lookups() for effect in effects))
        with self._drawing() as target:
            if target.viewport.area:
                frame = Frame(
                    target, isinstance(camera, Camera), layers, lighting, time % TIME_SPAN, in_world,
                    grid, parallax, stretch, fog, effects, lookups,
                )  # fmt: skip
                passes = self._current_passes()
                kind = type(camera), layers, self.world.blend_scale > 1, self.world.has_shapes
                if self._rehearses and kind not in self._rehearsed:
                    self._rehearsed.add(kind)
                    rehearse(self._gpu, passes.scene.materials, frame, camera, self.world)
                    self._gpu.gl.use(target)
                draw_frame(passes, frame, camera)
                passes.sprites.draw_overlay(target, on_top)

    def draw_light(
        self, camera: Camera, *, lights: Iterable[Light] = (), hour: float = NOON, ambient: float = 1.0
    ) -> None:
        """Multiply whatever is in the viewport in use by the world's light, as a sprite is multiplied."""
        if not isinstance(camera, Camera):
            raise BadType(f"draw_light needs a flat Camera(x, y, zoom), not {camera!r}")
        lighting, zoom = Lighting.checked(lights, hour, ambient), float(camera.zoom)
        with self._drawing() as target:
            if target.viewport.area:
                scene, view = self._current_passes().scene, camera.view(target.size)
                scene.follower.update(seen := cells_under(view, zoom))
                scene.update_light(lighting, seen, zoom)
                multiply_by_light(scene, target, Projection.flat(view, zoom))

    def draw_overlay(self, sprites: Iterable[AnySprite]) -> None:
        """Draw sprites as `overlay` does, over whatever is in the viewport in use."""
        on_top = checked_sprites(sprites)
        with self._drawing() as target:
            if target.viewport.area:
                self._current_passes().sprites.draw_overlay(target, on_top)

    @contextmanager
    def _drawing(self) -> Iterator[Target]:
        """Gives the target in use, and afterwards puts the context's state back."""
        if not (self._on_drop.alive and make_current(self.ctx)):
            raise MineglError("this renderer or its context has been released; make a new one")
        if _dropped:
            _free_dropped(self.ctx)
        try:
            yield self._gpu.gl.begin()
        except BaseException:
            self._drop_passes()  # A user's generator can fail halfway through an update.
            raise
        finally:
            self._gpu.gl.end()
            restore_window_context()

    def _current_passes(self) -> Passes:
        """They are made again when the world, its theme or its `blend_scale` is replaced."""
        world, materials = self.world, self._materials
        if not materials or materials.theme is not world.theme:
            new = Materials(self._gpu, world.theme)
            if materials:
                materials.release()
            self._materials = materials = new
            self._rehearsed.clear()
            self._drop_passes()
        if not (self._passes and self._passes.scene.suits(world)):
            self._drop_passes()
            self._passes = Passes(Scene(self._gpu.scope(), world, materials, Placement(world)))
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
