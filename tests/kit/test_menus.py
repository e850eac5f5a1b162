from dataclasses import replace
from importlib.resources import files

import numpy as np
import pytest

from minegl import MineglError, Theme, World
from minegl.kit import Actor, Button, Hud, Input, Menu, Stage, block_icon, text_image
from tests.kit.maps import drawn


def presses(menu, keys):
    chosen = [menu.update(Input.of(press=key)) for key in keys.split()]
    return [button.text for button in chosen if button]


def test_keys_and_pad_work_a_menu_and_a_disabled_button_does_nothing():
    done = []
    buttons = [Button(name, lambda name=name: done.append(name), enabled=name != "b") for name in "abc"]
    buttons[0].keys = "q"
    menu = Menu("Title", buttons, back=lambda: done.append("back"))
    assert presses(menu, "enter down space stick_down pad_a pad_down up enter q pad_b") == list("acca")
    assert done == [*"acca", "back"]


def test_a_held_direction_repeats_and_a_long_menu_scrolls():
    menu = Menu("", [Button(str(number)) for number in range(30)])
    for record in [Input.of(press="down")] + [Input.of("down")] * 72:
        menu.update(record)
    assert menu.index == 10
    assert menu.update(Input.of(press="mouse_left", pointer=(640, 360))).text == "7"


@pytest.mark.parametrize("resolution", [(1280, 720), (600, 900)])
def test_a_click_lands_on_the_button_that_is_drawn_there(resolution):
    icon = block_icon(Theme.built_in(), "gold")
    menu = Menu("Shop", [Button("a"), Button("b", icon=icon), Button("c")], text="Hello")
    for widget in (menu, Button("b", icon=icon, anchor=(1, 1), x=-100, y=-40)):
        widget.draw(hud := Hud(resolution))
        (x, y), size = next(s[1:3] for s in hud.sprites if s.image is icon), (hud.width, hud.height)
        click = replace(Input.of(press="mouse_left", pointer=(x / hud.scale, y / hud.scale)), hud_size=size)
        assert widget.update(click) in (True, menu.buttons[1])
        assert not widget.update(replace(click, pointer=(5, 5)))


def test_a_still_pointer_leaves_the_selection_to_the_keys():
    menu = Menu("", [Button(name) for name in "abc"])
    for record, index in (("", 0), ("up", 2), ("", 2)):
        menu.update(Input.of(press=record, pointer=(640, 360)))
        assert menu.index == index
    menu.update(Input.of(pointer=(641, 360)))
    assert menu.index == 1


def test_the_default_face_has_latin_greek_and_cyrillic():
    missing = text_image("\u4e00")
    letters = [*range(0xC0, 0x132), *range(0x3B1, 0x3CF), *range(0x400, 0x460)]
    assert [chr(code) for code in letters if text_image(chr(code)) == missing] == []
    assert text_image("\u4e01") == missing


@pytest.mark.parametrize("size", [12, 24])
def test_text_wraps_between_words_and_never_overflows(size):
    width = text_image("three four", size).width
    assert text_image("one two three four\nx", size, width=width) == text_image(
        "one two\nthree four\nx", size
    )
    assert text_image("w" * 40 + " [Left Shift] b", size, width=width, keys=True).width <= width


def test_any_font_file_is_used_and_a_bad_one_is_named(tmp_path):
    font = str(files("pygame") / "freesansbold.ttf")
    (hud := Hud((960, 720), font=font)).text("Hello", 0, 0, 20)
    assert hud.sprites[0].image == text_image("Hello", font=font) != text_image("Hello")
    (tmp_path / "bad.ttf").write_text("no font")
    for name, message in (("bad.ttf", "cannot be read as a font"), ("gone.ttf", "there is no font")):
        with pytest.raises(MineglError, match=message):
            text_image("Hello", font=tmp_path / name)


def test_a_stage_draws_its_layers_and_then_the_games_own_drawing_under_the_hud(gl):
    stage = Stage(World.from_blocks([[1]]))
    stage.layers = ()
    assert not np.asarray(stage.snapshot((96, 72))).any()
    stage.draw_over_world = lambda renderer, camera, resolution: renderer.ctx.clear(0, 0, 1, 1)
    stage.layers, stage.draw_hud = (
        None,
        lambda hud: hud.image(block_icon(stage.world.theme, 1), 480, 360, 300),
    )
    picture = stage.snapshot((96, 72))
    assert picture.getpixel((2, 2)) == (0, 0, 255) != picture.getpixel((48, 36))


def test_an_actors_cone_of_light_flips_with_it():
    world, actor = World.from_blocks(np.zeros((21, 21)), ground=0), Actor(10.5, 10.5)
    actor.glow, actor.glow_spread = 9, 60
    for actor.flip in (False, True):
        lit, unlit = (
            world.light(0, 10, 21, 1, lights=lamps, hour=0) for lamps in (actor.lights(*actor.box[:2]), ())
        )
        brighter = (lit.astype(int) - unlit)[0, :, 0] > 30
        assert (brighter[6], brighter[14]) == (actor.flip, not actor.flip)


def test_a_group_looks_like_its_items_and_is_made_again_only_for_other_values():
    def purse(hud, gold):
        hud.panel(100, 40, 160, 46)
        hud.image("nugget", 50, 40, 56, opacity=0.5)
        hud.text(f"{gold} gold", 80, 40)

    plain, grouped = Stage(drawn("#")), Stage(drawn("#"))
    plain.draw_hud, grouped.draw_hud = lambda hud: purse(hud, 7), lambda hud: hud.group(purse, 7)
    assert np.abs(np.asarray(plain.snapshot(), int) - grouped.snapshot()).max() <= 3
    hud = Hud((1280, 720))
    for gold in (7, 7, 8):
        hud.group(purse, gold)
    first, same, other = (sprite.image for sprite in hud.sprites)
    assert (first is same, first == other) == (True, False)


@pytest.mark.parametrize(("step", "count", "row"), [(-0.2, 30, 16), (0.1, 10, 9), (-0.6, 5, 13), (3, 2, 4)])
def test_fine_steps_of_the_wheel_add_up(step, count, row):
    menu = Menu("", [Button(str(number)) for number in range(20)])
    menu.index = 10
    for _ in range(count):
        menu.update(Input(wheel=step))
    assert menu.index == row


class Watched(Stage):
    """It notes the keys that its actors would see."""

    def __init__(self, control, record=lambda record: record):
        super().__init__(World.from_blocks([[1]]))
        self.on_input, self.seen = lambda: self.ticks < 2 and control.update(record(self.input)), []

    def act(self):
        self.seen.append([self.input.down, *(pad.down for pad in self.input.pads)])


@pytest.mark.parametrize("key", ["mouse_left", "space", "pad_a", "escape", "x"])
def test_a_press_that_works_a_menu_is_hidden_until_it_is_let_go(key):
    stage = Watched(Menu("", [Button("Go", keys="x")], back=list))
    press, hold = Input.of("d", press=key, pointer=(640, 360)), Input.of(f"d {key}")
    stage.replay([press, hold, hold, hold, Input.of("d"), press, hold])
    assert stage.seen == [[{"d"}]] * 5 + [[{"d", key}]] * 2


def test_so_is_a_click_on_a_button_and_the_key_that_steered_a_menu():
    records = [Input.of(press="mouse_left"), Input.of("mouse_left"), Input.of("mouse_left")]
    assert Watched(Button("Go")).replay(records).seen == [[set()]] * 3
    records = [Input.of(press="s"), Input.of("s", press="enter"), Input.of("s")]
    assert Watched(Menu("", [Button("Go")])).replay(records).seen[1:] == [[set()]] * 2


def test_one_pads_menu_leaves_the_other_pad_alone():
    stage = Watched(Menu("", [Button("Go")]), lambda record: record.pad(1))
    held = Input.of("pad_a")
    stage.replay([Input.of(pads=[held, Input.of(press="pad_a")]), *[Input.of(pads=[held, held])] * 2])
    assert [pads for _, *pads in stage.seen] == [[{"pad_a"}, set()]] * 3
