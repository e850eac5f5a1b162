import os
import signal
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import Theme


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def f_shape():
    """No flip or turn leaves it as it was."""
    return [[1, 2, 2, 3, 4], [2, 0, 0, 0, 0], [5, 1, 3, 0, 0]]


@pytest.fixture
def make_theme(tmp_path_factory):
    """A theme of these walls, and of blocks given as {name: id}."""

    def make(blocks, walls=("earth", "stone", "gold", "obsidian"), colour=None):
        folder = tmp_path_factory.mktemp("theme")
        Image.fromarray(np.arange(96, dtype=np.uint8).reshape(4, 8, 3)).save(folder / "any.png")
        first = next(iter(blocks))
        text = f'[overland]\nlow = "{first}"\nhigh = "{first}"\n'
        for number, name in enumerate(walls):
            text += f'[walls.{name}]\nid = {number}\ntexture = "any.png"\nscale = {number + 2}\n'
        for name, number in blocks.items():
            own = colour or f"#{number:02x}4080"
            text += f'[blocks."{name}"]\nid = {number}\ntexture = "any.png"\ncolour = "{own}"\n'
        (folder / "theme.toml").write_text(text)
        return Theme.load(folder)

    return make


@pytest.fixture
def tiled(program, tmp_path):
    """Run one of the real editor's programs."""
    own = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"), str(tmp_path))
    environment = os.environ | own | {"QT_QPA_PLATFORM": "offscreen"}
    return lambda name, *words: subprocess.run(
        [program(name), *words], env=environment, check=True, capture_output=True, timeout=60
    )


@pytest.fixture
def full_disk():
    """While this lasts, the system refuses to let any file grow past `size` bytes."""

    resource = pytest.importorskip("resource")

    @contextmanager
    def limit(size):
        before = resource.getrlimit(resource.RLIMIT_FSIZE)
        handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
            signal.signal(signal.SIGXFSZ, handler)

    return limit


@pytest.fixture
def make_link():
    """Make a symbolic link, or skip. Windows may refuse one, and Wine reports success but makes nothing."""

    def make(link, target):
        with suppress(OSError):
            Path(link).symlink_to(target)
        if not Path(link).is_symlink():
            pytest.skip("this system makes no symbolic links")

    return make


@pytest.fixture
def contents(tmp_path):
    """Everything in the test's folder, hidden files too."""
    return lambda: {
        path.relative_to(tmp_path).as_posix(): path.is_file() and path.read_bytes()
        for path in tmp_path.rglob("*")
    }
