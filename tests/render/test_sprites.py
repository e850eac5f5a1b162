"""Many sprites from arrays."""

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, Light, MineglError, Sprite, Sprites, TiltedCamera, WalkCamera

FLAG = Image.new("RGB", (16, 16), "white")
FLAG.paste("red", (0, 0, 8, 8))


@pytest.mark.parametrize("camera", [Camera, TiltedCamera, lambda x, y: WalkCamera(x, y, -1.9)])
def test_they_are_drawn_as_so_many_single_sprites_are(draw, mine, camera):
    chance, deep = np.random.default_rng(0), 900_000_000
    x, y = chance.uniform(60, 68, 30), deep + chance.uniform(-3, 3, 30)
    angles, flips, tints = (
        chance.uniform(0, 360, 30),
        chance.random(30) < 0.5,
        chance.integers(256, size=(30, 4)),
    )
    under, over = Sprite(FLAG, 63, deep, 3, 3, tint="blue"), Sprite(FLAG, 65, deep, 1, 1, tint="lime")
    each = [Sprite(FLAG, x[i], y[i], 1.5, 1, angles[i], flips[i], tints[i], not flips[i]) for i in range(30)]
    many = Sprites(FLAG, x, list(y), 1.5, 1, angles, flips, tints, ~flips)
    together, apart = (
        draw(
            mine, camera(64, deep), layers=["light"], lights=[Light(62, deep)], sprites=[under, *middle, over]
        )
        for middle in ([many], each)
    )
    assert together.any(axis=2).mean() > 0.2 and (np.abs(together - apart).max(axis=2) > 1).mean() < 0.001


def test_small_ones_get_the_worlds_light_in_one_call(draw, mine):
    lights, white = [Light(58, 7.5, 6, (60, 60, 60))], Image.new("RGB", (2, 2), "white")
    sprites = [Sprites(white, np.arange(55, 62) + 0.5, 7.5, 0.4, 0.4)]
    row = draw(mine, Camera(58, 7.5, 20), layers=["light"], lights=lights, sprites=sprites)[100, 110:240:20]
    assert np.abs(row - mine.light(55, 7, 7, 1, lights=lights)[0]).max() <= 8
    assert draw.renderer.counters.draw_calls == 1


def test_none_at_all_and_mistakes(draw, mine):
    assert not draw(mine, Camera(), layers=[], sprites=[Sprites(FLAG, [], [], 1, 1)]).any()
    with pytest.raises(MineglError, match=r"x \(3,\), y \(2,\)"):
        draw(mine, Camera(), sprites=[Sprites(FLAG, [1, 2, 3], [1, 2], 1, 1)])
    with pytest.raises(MineglError, match="tint"):
        draw(mine, Camera(), sprites=[Sprites(FLAG, 1, 1, 1, 1, tint=[[300, 0, 0]])])
