"""What a window shows before its first frame."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import sin

import moderngl
from PIL import Image, ImageOps
from pyglet import gl

from minegl.kit.hud import AMBER, scale_of
from minegl.kit.images import Source, load_image
from minegl.kit.text import text_image

BACKGROUND = 22, 16, 21
TRACK = 62, 44, 38
PICTURE_SIZE = 420, 200  # Points.
BAR_WIDTH, BAR_HEIGHT, RUNNER_WIDTH = 220, 6, 56  # Points.


class LoadingPicture:
    """It is drawn with blits alone, so it can be drawn in the middle of a frame without disturbing it."""

    def __init__(self, ctx: moderngl.Context, source: Source, resolution: tuple[int, int]):
        self._scale = scale_of(resolution)
        width, height = (max(round(side * self._scale), 4) for side in PICTURE_SIZE)
        image = Image.new("RGB", (width, height + 1), BACKGROUND)
        picture = ImageOps.contain(load_image(source).convert("RGBA"), (width, round(height * 0.6)))
        caption = text_image("Loading", round(28 * self._scale), AMBER)
        for part, top in ((picture, 0), (caption, round(height * 0.7))):
            image.paste(part, ((width - part.width) // 2, top), part)
        # The last row holds the plain colours. It becomes the first, since OpenGL counts from the bottom.
        image.putpixel((1, height), TRACK)
        image.putpixel((2, height), AMBER)
        self._texture = ctx.texture(image.size, 4, ImageOps.flip(image).convert("RGBA").tobytes())
        self._framebuffer = ctx.framebuffer(self._texture)

    def draw(self, resolution: tuple[int, int]) -> None:
        width, height = self._texture.width, self._texture.height - 1
        bar_width, bar_height, runner = (side * self._scale for side in (BAR_WIDTH, BAR_HEIGHT, RUNNER_WIDTH))
        x, bottom = resolution[0] / 2, (resolution[1] - height) // 2
        swing = sin(3 * time.perf_counter()) * (bar_width - runner) / 2
        with _blitting_to_window(self._framebuffer):
            _blit((0, 0, 1, 1), 0, 0, *resolution)
            _blit((0, 1, width, height + 1), int(x - width / 2), bottom, width, height)
            _blit((1, 0, 2, 1), x - bar_width / 2, bottom - bar_height, bar_width, bar_height)
            _blit((2, 0, 3, 1), x + swing - runner / 2, bottom - bar_height, runner, bar_height)

    def release(self) -> None:
        self._framebuffer.release()
        self._texture.release()


def _blit(corners: tuple[int, int, int, int], x: float, y: float, width: float, height: float) -> None:
    target = round(x), round(y), round(x + width), round(y + height)
    gl.glBlitFramebuffer(*corners, *target, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)


@contextmanager
def _blitting_to_window(source: moderngl.Framebuffer) -> Iterator[None]:
    read, draw, scissor = gl.GLint(), gl.GLint(), gl.glIsEnabled(gl.GL_SCISSOR_TEST)
    gl.glGetIntegerv(gl.GL_READ_FRAMEBUFFER_BINDING, read)
    gl.glGetIntegerv(gl.GL_DRAW_FRAMEBUFFER_BINDING, draw)
    gl.glDisable(gl.GL_SCISSOR_TEST)
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, source.glo)
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
    yield
    gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, read.value)
    gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, draw.value)
    if scissor:
        gl.glEnable(gl.GL_SCISSOR_TEST)
