"""Fixtures for a real GL context, a real X display and the real command."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from hypothesis import settings
from PIL import Image

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=30)
settings.load_profile("seeded")

# Hold Mesa to the version that minegl promises to need.
os.environ.setdefault("MESA_GL_VERSION_OVERRIDE", "3.3")
os.environ.setdefault("MESA_GLSL_VERSION_OVERRIDE", "330")


def pytest_addoption(parser):
    parser.addoption("--renew-pictures", action="store_true", help="write the reference pictures again")
    parser.addoption("--renew-kernels", action="store_true", help="write minegl/kernels.txt again")


def unavailable(reason):
    """Skip on a machine that lacks something, except in CI, where that is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def program():
    """Find a program on PATH, such as Tiled. CI installs these on Linux only, so elsewhere it may skip."""
    missing = unavailable if sys.platform == "linux" else pytest.skip
    return lambda name: shutil.which(name) or missing(f"{name} is not installed")


@pytest.fixture(scope="session")
def library():
    """Skip, or in CI fail, unless a library such as pymunk is installed. This does not import it."""

    def need(name):
        if name == "arcade" and sys.version_info >= (3, 14):
            pytest.skip("arcade 3 needs a pymunk that has no wheels for this Python")
        if not find_spec(name):
            unavailable(f"{name} is not installed")

    return need


@pytest.fixture(scope="session")
def display(program):
    """The DISPLAY of an Xvfb of the tests' own."""
    if sys.platform != "linux":
        pytest.skip("windows are driven with xdotool, which needs Linux")
    program("xdotool")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp"]
    command.append("-noreset")  # A reset after each test's last window would refuse the next one.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


@pytest.fixture
def desktop(request):
    """Environment variables with which a process can open a window, on any system."""
    return {"DISPLAY": request.getfixturevalue("display")} if sys.platform == "linux" else {}


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run the command in this process and in tmp_path. Gives (status, stdout, stderr)."""
    from minegl.cli import main

    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def python(tmp_path):
    """Run Python in a process of its own, in tmp_path, with extra environment variables."""

    def run(*words, **environment):
        command, merged = [sys.executable, *map(str, words)], os.environ | environment
        return subprocess.run(command, cwd=tmp_path, env=merged, capture_output=True, text=True, timeout=120)

    return run


@pytest.fixture(scope="session")
def gl():
    """Skips, or in CI fails, where there is no OpenGL."""
    from minegl import Headless, MineglError

    try:
        Headless(1, 1).release()
    except MineglError as error:
        unavailable(str(error))


@pytest.fixture
def screen(gl):
    """A 320x200 Headless, which must end the test with no GL error."""
    from minegl import Headless

    with Headless(320, 200) as headless:
        yield headless
        assert headless.ctx.error == "GL_NO_ERROR"


@pytest.fixture
def make_theme(tmp_path):
    """Load a theme from its text. Keywords are its images: an image, or a colour for a flat one."""
    from minegl import Theme

    def make(text, **images):
        for name, image in images.items():
            (image if isinstance(image, Image.Image) else Image.new("RGB", (8, 8), image)).save(
                tmp_path / f"{name}.png"
            )
        (tmp_path / "theme.toml").write_text(text, "utf-8")
        return Theme.load(tmp_path)

    return make
