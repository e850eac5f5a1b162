"""A number that is not finite, or is huge, gets a MineglError or a prompt answer."""

from contextlib import suppress
from math import inf, nan

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, MineglError, Sprite, Sprites, TiltedCamera, WalkCamera, World, kit
from minegl.kit import Actor, Animation, Box, Button, Hud, Input, Menu, Speaker, Spray, Stage
from minegl.render.sprites.columns import checked_sprites

SIZE = 320, 200
DOT = Image.new("RGB", (1, 1))
WORLD = World.from_blocks([[0, 0, 0], [0, 0, 0], [1, 1, 1]])


def actor(**attributes):
    return Stage(WORLD).add(type("Odd", (Actor,), {"fenced": False, **attributes})(1.5, 1))


def flowing(**attributes):
    (world := World.from_blocks([[0]])).pour(0, 0, 1, 1, "water")
    return type("Odd", (Stage,), attributes)(world)


def in_box(call):
    return lambda *numbers: call(WORLD, Box(*numbers[:4]), *numbers[4:])


# Each call comes with good numbers, which are spoilt one at a time.
CALLS = [
    (in_box(kit.move_box), 1.5, 1, 1, 1, 0.1, 0.1),
    (in_box(kit.climb_box), 1.5, 1, 1, 1, 0.1),
    *[(in_box(call), 1.5, 1, 1, 1) for call in (kit.overlaps_rock, kit.on_ladder, kit.on_platform)],
    (in_box(lambda world, box: Stage(world).overlapping(box, Actor)), 1, 1, 1, 1),
    (lambda *numbers: kit.raycast(WORLD, *numbers), 0.5, 0.5, 1, 1),
    (lambda n: kit.raycast(WORLD, -n, 0.5, 2 * n, 0), 5),
    (kit.cells, 1, 1),
    (lambda *numbers: kit.sweep(*numbers, lambda cell: True), 1, 1, 1),
    (lambda x, y: Stage(WORLD, Actor(x, y)).tick(), 1, 1),
    *[
        (lambda x, y, name=name: getattr(actor(), name)(x, y), 0, 0)
        for name in ("move", "fly", "blocked", "block_at", "liquid_at", "teleport")
    ],
    (lambda width, height: actor(width=width, height=height).fly(), 1, 1),
    (lambda width, height: actor(width=width, height=height).touching(Actor), 1, 1),
    (lambda vx, speed: actor(vx=vx).climb(speed), 1, 1),
    (lambda height: actor(height=height).submerged(), 1),
    (lambda reach, x: flowing(flow_reach=reach, flow_places=lambda _: [(x, 0)]).tick(), 8, 0),
    (lambda x, y, *fields: Stage(WORLD).burst(Spray("chip", 1, "red", *fields), x, y), *[1] * 9),
    (lambda fps, time: Animation([DOT, DOT], fps).at(time), 1, 1),
    (lambda size, width: kit.text_image("a b", size, width=width), 20, 100),
    (kit.panel_image, 40, 40, 4),
    (lambda width, height: Hud((width, height)).text("a", 0, 0), *SIZE),
    (lambda x, y, size, opacity: Hud(SIZE).text("a", x, y, size, opacity=opacity), 0, 0, 20, 1),
    (lambda x, y, size, width: Hud(SIZE).label("a", x, y, size, width=width), 0, 0, 20, 99),
    (lambda *numbers: Hud(SIZE).card("a", [], *numbers), 0, 0, 20),
    (lambda *numbers: Hud(SIZE).panel(*numbers), 0, 0, 90, 90),
    (lambda *numbers: Hud(SIZE).group(lambda hud: hud.image(DOT, *numbers)), 0, 0, 9),
    (lambda x, width, height: Button("a", x=x, width=width, height=height).draw(Hud(SIZE)), 0, 99, 40),
    (lambda width, x: Menu("a", [Button("b")], width=width, anchor=(x, 0)).draw(Hud(SIZE)), 400, 0),
    (lambda x, y: Input.of(mouse=(x, 0), pointer=(y, 0)), 0, 0),
    (lambda first, later: setattr(Speaker().play("gold", first), "volume", later), 1, 1),
    (lambda volume, fade, level: Speaker().play_music("gold", volume, fade=fade).fade(level, 1), 1, 1, 1),
    *[
        call
        for camera in (Camera(1, 1), TiltedCamera(1, 1), WalkCamera(1.5, 1, yaw=30))
        for call in (
            (lambda x, y, *size, camera=camera: camera.pick(WORLD, (x, y), size), 9, 9, *SIZE),
            (lambda x, y, *size, camera=camera: camera.to_world((x, y), size), 9, 9, *SIZE),
            (lambda x, y, camera=camera: camera.to_screen((x, y), SIZE), 1, 1),
        )
    ],
    (Camera, 0, 0, 32),
    (TiltedCamera, 0, 0, 32, 0, 0),
    (WalkCamera, 0, 0, 0, 0, 0),
    (lambda *numbers: checked_sprites([Sprite(DOT, *numbers)]), 0, 0, 1, 1, 0),
    (lambda *numbers: checked_sprites([Sprites(DOT, *(np.array([0, n]) for n in numbers))]), 0, 0, 1, 1, 0),
]


@pytest.mark.parametrize("case", CALLS)
def test_nan_is_refused_and_nothing_fails_with_a_raw_error(case):
    call, *good = case
    call(*good)
    for index in range(len(good)):
        before, after = good[:index], good[index + 1 :]
        with pytest.raises(MineglError):
            call(*before, nan, *after)
        for wild in (inf, -inf, 1e10, -1e10, 1e25, 1e300, -1e308):
            with suppress(MineglError):
                call(*before, wild, *after)
