"""Reference pictures. After a change that is meant, look at the new ones: pytest --renew-pictures

Drivers round and filter a little differently, and put a few pixels on the other side of an edge. Averaging
hides that. So pictures are kept at half size, and are compared as a whole and in small squares.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, Light, TiltedCamera, WalkCamera, World

SQUARE = 4  # pixels of a reference picture

# The most that a picture may differ, out of 255: on average, and in its worst square.
# llvmpipe in Mesa 22 and 26, and softpipe, differ from each other by up to 0.7 and 10.
SOFTWARE_LIMITS, GPU_LIMITS = (1.2, 16), (2.4, 32)

LAMP = Light(61, 7.5, 4, (80, 160, 255))
SCENES = {
    "surface": ("mine", Camera(60, 1, 12), {}),
    "cave": ("mine", Camera(58, 8, 32), {"lights": [LAMP], "time": 0.3}),
    "walls": ("mine", Camera(64, 100, 12), {"layers": ["walls"]}),
    "tilted": ("mine", TiltedCamera(59, 3, 16, yaw=12), {}),
    "walk": ("mine", WalkCamera(61.5, 8.25, yaw=-75), {}),
    "liquids": ("pools", Camera(60, 23, 24), {"time": 0.3}),
    "depths": ("depths", Camera(64, 150, 10), {"time": 0.3, "ambient": 2}),
}


@pytest.fixture
def pools(mine):
    """Water falls into one pool, and the other holds lava."""
    mine.fill(54, 20, 12, 6, "air")
    mine.fill(59, 23, 2, 3, "stone")
    mine.set_block(59, 22, "torch")
    mine.pour(54, 23, 5, 3, "water")
    mine.pour(56, 20, 1, 3, "water")
    mine.pour(61, 24, 5, 2, "lava")
    return mine


@pytest.fixture
def depths():
    return World.generate(7, generator="depths")


def halved(picture):
    return Image.fromarray(picture.astype(np.uint8)).reduce(2)


def differences(picture, reference):
    """The difference on average, and in the square where it is greatest."""
    difference = np.asarray(picture, float) - np.asarray(reference)
    squares = difference.reshape(picture.height // SQUARE, SQUARE, picture.width // SQUARE, SQUARE, 3)
    return np.abs(difference).mean(), np.abs(squares.mean(axis=(1, 3))).max()


@pytest.mark.parametrize("name", SCENES)
def test_it_looks_as_it_did(draw, screen, name, request, tmp_path):
    world, camera, options = SCENES[name]
    picture = halved(draw(request.getfixturevalue(world), camera, **options))
    path = Path(__file__).parent / "pictures" / f"{name}.png"
    if request.config.getoption("--renew-pictures"):
        picture.save(path, optimize=True)
    reference = Image.open(path).convert("RGB")
    difference = np.abs(np.asarray(picture, int) - np.asarray(reference))
    Image.fromarray(np.minimum(8 * difference, 255).astype(np.uint8)).save(tmp_path / "difference.png")
    limits = SOFTWARE_LIMITS if "pipe" in screen.ctx.info["GL_RENDERER"] else GPU_LIMITS
    assert np.less(differences(picture, reference), limits).all(), f"see {tmp_path}/difference.png"


def test_even_the_wider_limits_catch_a_small_change(draw, mine):
    _, camera, options = SCENES["cave"]
    reference = halved(draw(mine, camera, **options))
    changed = {
        "moved two pixels": draw(mine, replace(camera, x=camera.x + 2 / camera.zoom), **options),
        "brighter": draw(mine, camera, ambient=1.5, **options),
        "no lamp": draw(mine, camera, **options | {"lights": []}),
    }
    mine.set_block(56, 9, "gold")
    changed["one block"] = draw(mine, camera, **options)
    for name, picture in changed.items():
        assert np.greater(differences(halved(picture), reference), GPU_LIMITS).any(), name
