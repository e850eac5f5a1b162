from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError
from minegl.files.atomic import replacing
from minegl.files.png import write_png


def test_a_failure_leaves_the_old_file_and_nothing_else(contents):
    Path("a").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing("a") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert contents() == {"a": b"old"}


def test_links_and_permissions_are_kept():
    Path("a").write_bytes(b"old")
    Path("a").chmod(0o640)
    Path("link").symlink_to("a")
    with replacing("link") as file:
        file.write(b"new")
    assert Path("link").is_symlink()
    assert (Path("a").read_bytes(), Path("a").stat().st_mode & 0o777) == (b"new", 0o640)


@pytest.mark.parametrize(("path", "cause"), [("no/a.png", "there is no folder no"), (".", "it is a folder")])
def test_a_bad_path_is_named_as_it_was_given(path, cause):
    with pytest.raises(MineglError, match=f"^cannot write {path}: {cause}"), replacing(path):
        pass


@pytest.mark.parametrize("shape", [(1, 1), (77, 333), (9, 13, 3), (9, 13, 4)])
def test_pillow_reads_a_png_written_in_bands(shape):
    pixels = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    write_png(file := BytesIO(), shape[1], shape[0], (pixels[y : y + 4] for y in range(0, shape[0], 4)))
    Image.open(file).verify()
    assert np.array_equal(Image.open(file), pixels)


@pytest.mark.parametrize("rows", [2, 4])
def test_bands_must_add_up_to_the_height(rows):
    with pytest.raises(ValueError, match="rows"):
        write_png(BytesIO(), 5, 3, [np.zeros((rows, 5), np.uint8)])
