"""Checks that need a real window, and so a process of their own: python beside_windows.py NAME"""

import os
import sys

import moderngl
import numpy as np
import pygame
from PIL import ImageGrab

from minegl import Camera, Headless, Renderer, World, snapshot
from minegl.kit import Stage, Window
from minegl.render.gl.headless import read_image

SIZE = 64, 48
CAMERA = Camera(8, 8, 8)
WORLD = World.from_blocks(np.arange(256).reshape(16, 16) % 3)
STAGE = Stage(WORLD)


def take_pictures(show):
    """Take pictures in every way. After each step, `show` draws in the window and checks it."""
    show()
    expected = snapshot(WORLD, CAMERA, SIZE)
    assert np.asarray(expected).std() > 10
    show()
    with Headless(8, 8) as screen:
        show()
        screen.resize(*SIZE)
        show()
        ctx = screen.ctx
        with Renderer(ctx, WORLD, precompile=False) as renderer:
            show()
            ctx.clear(0, 1, 0)
            assert screen.image().getcolors() == [(64 * 48, (0, 255, 0))]
            show()
            renderer.draw(CAMERA)
            show()
            assert screen.image() == expected
            show()
            assert screen.framebuffer.read() == np.asarray(expected)[::-1].tobytes()
            show()
            assert screen.framebuffer.size == SIZE
            show()
            assert read_image(ctx) == expected
            show()
        show()
        assert screen.ctx.error == "GL_NO_ERROR"
    show()
    assert STAGE.snapshot(SIZE) == STAGE_ALONE
    show()


def shown_by_opengl(ctx):
    reds = iter(range(256))

    def show():
        red = next(reds)
        ctx.clear(red / 255, 0, 1)
        assert read_image(ctx).getpixel((0, 0)) == (red, 0, 255)
        assert moderngl.get_context() is ctx

    return show


def pygame_without_opengl():
    """SDL shows even such a window through an OpenGL context."""
    os.environ["SDL_VIDEO_WINDOW_POS"] = "0,0"
    surface = pygame.display.set_mode(SIZE)
    reds = iter(range(256))

    def show():
        colour = next(reds), 0, 255
        surface.fill(colour)
        pygame.display.flip()
        if sys.platform == "linux":  # Elsewhere the window is on the user's own desktop.
            assert any(ImageGrab.grab().getpixel((9, 9)) == colour for _ in range(100))

    take_pictures(show)

    with Headless(*SIZE) as screen:
        screen.ctx.clear(0, 1, 0)
        pygame.quit()
        assert screen.image().getpixel((0, 0)) == (0, 255, 0)


def pygame_with_opengl():
    pygame.display.init()
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MAJOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_MINOR_VERSION, 3)
    pygame.display.gl_set_attribute(pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE)
    pygame.display.set_mode(SIZE, pygame.OPENGL | pygame.DOUBLEBUF)
    ctx = moderngl.create_context()
    take_pictures(shown_by_opengl(ctx))

    # The window's own renderer takes the thread back, even from a Headless that is in the midst of a picture.
    with Renderer(ctx, WORLD, precompile=False) as renderer, Headless(*SIZE) as screen:
        screen.ctx.clear()
        renderer.draw(CAMERA)
        assert screen.image().getbbox() is None
        assert np.abs(np.asarray(read_image(ctx), int) - snapshot(WORLD, CAMERA, SIZE)).max() <= 1


def our_window():
    with Headless(*SIZE) as earlier:
        earlier.ctx.clear(1, 0, 0)
        with Window(size=SIZE) as window:
            take_pictures(shown_by_opengl(window.ctx))
            window.play(STAGE, frames=3)
        assert earlier.image().getpixel((0, 0)) == (255, 0, 0)


if __name__ == "__main__":
    STAGE_ALONE = STAGE.snapshot(SIZE)
    globals()[sys.argv[1]]()
