"""Headless and snapshot beside other contexts, threads and processes."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import moderngl
import pytest
from PIL import Image

from minegl import Camera, Headless, MineglError, Renderer, Sprite, snapshot
from minegl.render.gl.bindings import current_binding

SURFACE = Camera(60, 2, 16)


def test_two_contexts_and_snapshots_do_not_harm_each_other(gl, mine):
    first, second = Headless(64, 48), Headless(80, 32)
    one, two = Renderer(first.ctx, mine, precompile=False), Renderer(second.ctx, mine)
    one.draw(SURFACE)
    two.draw(Camera(9, 90))
    expected = snapshot(mine, SURFACE, (64, 48)), snapshot(mine, Camera(9, 90), (80, 32))
    assert (first.image(), second.image()) == expected
    first.release()
    one.release()
    second.ctx.clear()
    two.draw(Camera(9, 90))
    assert second.image() == expected[1] and second.ctx.error == "GL_NO_ERROR"
    second.release()
    with pytest.raises(MineglError, match="released"):
        two.draw(SURFACE)


@pytest.mark.parametrize("option", ["sprites", "overlay"])
def test_every_part_of_a_large_picture_sees_sprites_that_come_from_an_iterator(gl, mine, option):
    white = Image.new("RGB", (1, 1), "white")
    sprite = Sprite(white, 60 + 200, 2, 1, 1) if option == "sprites" else Sprite(white, 7200, 1, 16, 16)
    picture = snapshot(mine, SURFACE, (8000, 2), layers=[], **{option: iter([sprite])})
    assert picture.getbbox() == (7192, 0, 7208, 2)


def test_another_thread_is_refused(screen, draw):
    with ThreadPoolExecutor(1) as pool:
        for call in (screen.image, lambda: draw.renderer.draw(SURFACE)):
            with pytest.raises(MineglError, match="thread"):
                pool.submit(call).result()


@pytest.mark.skipif("sys.platform != 'linux'")
def test_drawing_after_a_fork_is_refused_and_does_not_hang(gl, python):
    draw = "minegl.snapshot(minegl.World.generate(1), resolution=(8, 8))"
    result = python("-c", f"import os, minegl; {draw}; os.wait() if os.fork() else {draw}")
    assert "MineglError" in result.stderr and "spawn" in result.stderr


TWO_CONTEXTS = """
from minegl import Headless
red, blue = Headless(1, 1), Headless(1, 1)
red.ctx.clear(1, 0, 0)
blue.ctx.clear(0, 0, 1)
print(red.image().getpixel((0, 0)))
"""


def test_a_context_becomes_current_even_with_assertions_off(gl, python):
    assert python("-O", "-c", TWO_CONTEXTS).stdout == "(255, 0, 0)\n"


def test_releasing_one_leaves_the_thread_to_the_one_before_and_then_to_nobody(gl):
    assert current_binding() is None
    with Headless(1, 1) as first:
        ctx = first.ctx
        texture = ctx.texture((1, 1), 3, b"abc")
        Headless(1, 1).release()
        assert texture.read() == b"abc"
    assert current_binding() is None


def test_a_context_is_never_left_without_having_been_entered(gl, monkeypatch):
    """On Windows and macOS, glcontext's __exit__ then makes an uninitialised pointer current."""
    calls = []
    monkeypatch.setattr(moderngl.Context, "__enter__", lambda _: calls.append("enter"))
    monkeypatch.setattr(moderngl.Context, "__exit__", lambda *_: calls.append("exit"))
    Headless(1, 1).release()
    assert calls in ([], ["enter", "exit"])


@pytest.mark.parametrize(
    ("check", "video"),
    [
        ("pygame_without_opengl", {}),
        ("pygame_with_opengl", {}),
        pytest.param(
            "pygame_with_opengl",
            {"SDL_VIDEO_X11_FORCE_EGL": "1"},
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux has both GLX and EGL"),
        ),
        ("our_window", {}),
    ],
    ids=["pygame", "pygame-gl", "pygame-egl", "ours"],
)
def test_pictures_beside_a_window_are_right_and_do_not_harm_it(gl, desktop, python, check, video):
    result = python(Path(__file__).with_name("beside_windows.py"), check, **desktop, **video)
    assert result.returncode == 0, result.stderr
