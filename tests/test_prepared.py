"""The built-in art that is kept on disk."""

import shutil

import numpy as np
import pytest

from minegl import Theme
from minegl.theme import prepared, slices, texture
from minegl.theme.texture import Texture


@pytest.fixture
def torch(tmp_path, monkeypatch):
    """Prepare a copy of the torch as if it were built in. Gives its pixels, and whether they are new."""
    (tmp_path / "art").mkdir()
    shutil.copy(Theme.built_in().blocks[6].texture.path, tmp_path / "art" / "torch.png")
    monkeypatch.setattr(texture, "TEXTURES", tmp_path / "art")
    monkeypatch.setattr(prepared, "user_cache_path", lambda *_, **__: tmp_path / "cache")

    def prepare(**fields):
        one = Texture(tmp_path / "art" / "torch.png", **fields)
        levels, _ = slices.slice_mipmaps(Theme.built_in(), one, 32, wall=None, opaque=False, crisp=False)
        return np.concatenate([level.ravel() for level in levels]), "image" in vars(one)

    return prepare


def test_it_is_prepared_once_for_each_file_and_setting(torch, tmp_path):
    (first, was_made), (again, was_made_again) = torch(), torch()
    assert was_made and not was_made_again and np.array_equal(first, again)
    assert not np.array_equal(torch(tint=(9, 9, 9, 255))[0], first)
    shutil.copy(Theme.built_in().blocks[5].texture.path, tmp_path / "art" / "torch.png")
    assert not np.array_equal(torch()[0], first)


def test_a_damaged_or_unwritable_cache_changes_nothing(torch, tmp_path):
    right, _ = torch()
    (path,) = (tmp_path / "cache" / "art").iterdir()
    whole, chance = path.read_bytes(), np.random.default_rng(0)
    for place in chance.integers(len(whole), size=12).tolist():
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            path.write_bytes(damaged)
            assert np.array_equal(torch()[0], right)
    shutil.rmtree(tmp_path / "cache")
    (tmp_path / "cache").write_text("in the way")
    assert np.array_equal(torch()[0], right)


def test_a_mipmap_is_the_mean_of_four_texels_of_its_own_picture():
    pixels = np.random.default_rng(0).integers(256, size=(2, 3, 8, 4, 4), dtype=np.uint8)
    means = pixels.reshape(2, 3, 4, 2, 2, 2, 4).mean(axis=(3, 5))
    assert np.abs(slices.mipmaps(pixels, 1)[1] - means).max() <= 0.5
