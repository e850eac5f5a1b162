"""Pictures in one call, of any size.

They are drawn on a thread of their own, which keeps one context and one renderer until the program ends.
That makes the second picture cheap, and any thread can ask for one.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import cache
from math import ceil
from threading import Thread, current_thread
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

from minegl import compiling
from minegl.errors import BadValue
from minegl.limits import check_area
from minegl.rect import Rect
from minegl.render.cameras.flat import Camera, Size, check_zoom
from minegl.render.frame import checked_layers
from minegl.render.gl.headless import Headless, check_process, check_resolution
from minegl.render.renderer import Renderer
from minegl.threads import Pool
from minegl.world.world import World

if TYPE_CHECKING:
    from minegl.render.cameras.perspective import Perspective

# The longest side that is drawn in one go, in pixels. With its margin, such a canvas fits any common driver.
AT_ONCE = 8192 - 512
PART = 2048, 1024  # A larger picture is drawn in parts of this size.
BAND_PIXELS = 2**25  # A band of parts holds no more than this, which bounds its memory.

_THREAD = Pool(1, "minegl-snapshot")
_RENDERERS: dict[Headless, Renderer] = {}


def snapshot(
    world: World,
    camera: "Camera | Perspective | None" = None,
    resolution: Size = (1280, 720),
    *,
    mode: str = "RGB",
    **options: Any,
) -> Image.Image:
    """A picture of the world, by default of the middle of its ground. Takes `Renderer.draw`'s options.

    In mode "RGBA", what the layers leave undrawn is transparent; in "RGB" it is black.
    """
    check_process()
    check_resolution(*resolution)
    check_area(*resolution, "pixels")
    camera = camera or Camera(world.width / 2, world.ground)
    if max(resolution) <= AT_ONCE or not isinstance(camera, Camera):
        return _awaited(_THREAD.submit(_draw, world, camera, resolution, mode, options))
    if options.get("effects"):
        raise BadValue(
            f"a picture with effects is drawn in one go, so it can be at most {AT_ONCE} pixels a side"
        )
    picture, top = Image.new(mode, resolution), 0
    for band in bands(world, camera.view(resolution), camera.zoom, mode, **options):
        picture.paste(band, (0, top))
        top += band.height
    return picture


def whole_view(world: World, zoom: float) -> Rect:
    """The pixels that the entire map covers."""
    check_zoom(zoom)
    if world.height is None:
        raise BadValue("an endless world has no whole; give it a height, or draw a region of it")
    view = Rect(0, 0, ceil(round(world.width * zoom, 6)), ceil(round(world.height * zoom, 6)))
    check_area(view.width, view.height, "pixels")
    return view


def bands(
    world: World,
    view: Rect,
    zoom: float,
    mode: str = "RGB",
    progress: Callable[[float], object] | None = None,
    **options: Any,
) -> Iterator[Image.Image]:
    """A flat view of any size, as bands from the top down, so that it need not be in memory at once."""
    width = min(view.width, PART[0])
    height = min(view.height, PART[1], max(BAND_PIXELS // view.width, 1))
    options["parallax"] = False
    options["layers"] = checked_layers(options.get("layers"))
    for name in ("lights", "sprites", "overlay"):  # Every part reads these, and an iterator lasts for one.
        options[name] = list(options.get(name, ()))
    overlay = options.pop("overlay")
    for top in range(0, view.height, height):
        band = Image.new(mode, (view.width, min(height, view.height - top)))
        for left in range(0, view.width, width):
            camera = Camera((view.x + left + width // 2) / zoom, (view.y + top + height // 2) / zoom, zoom)
            moved = [
                one._replace(x=np.subtract(one.x, float(left)), y=np.subtract(one.y, float(top)))
                for one in overlay
            ]
            band.paste(
                snapshot(world, camera, (width, height), mode=mode, overlay=moved, **options), (left, 0)
            )
        if progress:
            progress((top + band.height) / view.height)
        yield band


def _awaited(picture: Future[Image.Image]) -> Image.Image:
    """Ctrl-C also stops the drawing thread, if that is compiling."""
    try:
        return picture.result()
    except KeyboardInterrupt:
        compiling.interrupted.set()
        picture.add_done_callback(lambda _: compiling.interrupted.clear())
        raise


@cache
def _screen_of(thread: Thread) -> Headless:
    """A context belongs to one thread, and once the main script has ended, callers draw on their own."""
    return Headless(1, 1)


def _draw(
    world: World, camera: "Camera | Perspective", resolution: Size, mode: str, options: dict[str, Any]
) -> Image.Image:
    screen = _screen_of(current_thread())
    if screen.framebuffer.size != tuple(resolution):
        screen.resize(*resolution)
    screen.framebuffer.clear()
    if screen not in _RENDERERS:
        _RENDERERS[screen] = Renderer(screen.ctx, world, precompile=False)
    _RENDERERS[screen].world = world
    _RENDERERS[screen].draw(camera, **options)
    return screen.image(mode)
