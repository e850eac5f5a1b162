"""Animations, text and colours."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, Theme, World
from minegl.kit import Actor, Animation, Hud, Input, Spray, Stage, load_image, text_image

COLOURS = [(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)]
MILLISECONDS = [100, 200, 50]


def write_animation(path, **options):
    first, *rest = (Image.new("RGBA", (8, 8), colour) for colour in COLOURS)
    options = {"duration": MILLISECONDS, "lossless": True, "append_images": rest} | options
    first.save(path, save_all=True, **options)
    return path


def shown(animation, *times):
    return [COLOURS.index(animation.at(time).getpixel((4, 4))) for time in times]


@pytest.mark.parametrize("suffix", [".gif", ".png", ".webp"])
def test_an_animated_file_keeps_its_frames_and_their_timing(tmp_path, suffix):
    path = write_animation(tmp_path / f"walk{suffix}")
    with Image.open(path) as opened:
        animations = [Animation(frames) for frames in (path, str(path), [path], opened)]
        assert opened.tell() == 0
    for animation in (*animations, Animation.from_strip(path)):
        assert shown(animation, 0, 0.099, 0.1, 0.299, 0.3, 0.349, 0.35, 35.1) == [0, 0, 1, 1, 2, 2, 0, 1]
    assert shown(Animation(path, loop=False), 0.35, 99) == [2, 2]
    assert shown(Animation(path, fps=1), 0.9, 1.9, 2.9) == [0, 1, 2]
    assert load_image(path).getpixel((4, 4)) == COLOURS[0]


def test_odd_animated_files(tmp_path):
    assert shown(Animation(write_animation(tmp_path / "untimed.gif", duration=0)), 0.09, 0.1, 0.2) == [
        0,
        1,
        2,
    ]
    poster = write_animation(tmp_path / "poster.png", default_image=True, duration=[100, 200])
    assert shown(Animation(poster), 0, 0.1, 0.3) == [1, 2, 1]
    assert len(Animation(write_animation(tmp_path / "pages.tiff")).frames) == 1
    with pytest.raises(MineglError, match="animation of 3 frames"):
        Animation.from_strip(tmp_path / "untimed.gif", 2)


@pytest.mark.parametrize("suffix", [".gif", ".png", ".webp"])
def test_an_animated_file_that_is_cut_short_is_named_or_read_in_part(tmp_path, suffix):
    whole, refused = write_animation(tmp_path / f"whole{suffix}").read_bytes(), 0
    for length in range(0, len(whole), 3):
        (path := tmp_path / f"cut{length}{suffix}").write_bytes(whole[:length])
        try:
            Animation(path)
        except MineglError as error:
            refused += path.name in str(error)
    assert refused > 10


def test_an_animated_file_plays_on_an_actor_and_in_the_hud(tmp_path):
    path = write_animation(tmp_path / "coin.gif")
    stage = Stage(World.from_blocks([[0]]), actor := Actor(0, 0, path)).replay([Input()] * 7)
    (hud := Hud((960, 720), stage.time)).image(path, 0, 0, 10)
    assert actor.picture().getpixel((4, 4)) == hud.sprites[0].image.getpixel((4, 4)) == COLOURS[1]


@pytest.mark.parametrize("size", [12, 30])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_line_of_a_text_is_drawn_under_the_last(size, newline):
    first, second = text_image("ab", size), text_image("cdefg", size)
    for align, left in (("left", 0), ("right", second.width - first.width)):
        both = text_image(f"ab{newline}cdefg", size, align=align)
        assert both.size == (second.width, 2 * second.height)
        assert both.crop((left, 0, left + first.width, first.height)) == first
        assert both.crop((0, first.height, *both.size)) == second


def test_labels_and_cards_grow_for_further_lines():
    def heights(text):
        hud = Hud((960, 720))
        hud.label(text, 0, 0, 20)
        hud.card(text, [], size=20)
        hud.card("Title", [["[A]", text], ["[B]", "last"]], size=20)
        return np.array([sprite.height for sprite in hud.sprites])

    assert (heights("ab\ncd") - heights("ab") >= 30).all()
    assert text_image("a\tb") == text_image("a   b")


def test_text_takes_any_colour_and_its_alpha_fades_all_of_it():
    solid = np.asarray(text_image("W", 40, (255, 0, 0)))
    for same in ("#f00", [255, 0, 0], (254.6, 0.2, 0.0), np.array([255, 0, 0]), (255, 0, 0, 255)):
        assert (np.asarray(text_image("W", 40, same)) == solid).all()
    for half in ("#ff000080", [255, 0, 0, 128]):
        assert np.abs(np.asarray(text_image("W", 40, half)) - solid * (1, 1, 1, 0.5)).max() <= 1
        Hud((960, 720)).label("W", 0, 0, colour=half)
    with pytest.raises(MineglError, match="'rde' is no colour"):
        text_image("W", 40, "rde")


WHITE = Image.new("RGB", (4, 4), "white")


def actor_in(stage, colour):
    actor = stage.add(Actor(32, 32, WHITE))
    actor.tint, actor.lit = colour, False


def particle_in(stage, colour):
    stage.burst(Spray(WHITE, 1, colour, size=4, speed=0, gravity=0, lit=False), 32, 32)


def text_in(stage, colour):
    stage.draw_hud = lambda hud: hud.text("l", hud.width / 2, hud.height / 2, 400, colour, align="centre")


@pytest.mark.parametrize("show", [actor_in, particle_in, text_in])
def test_a_colours_alpha_lets_the_world_show_through(screen, show):
    from minegl import Renderer

    stage = Stage(World.from_blocks(np.ones((64, 64))))
    stage.look_at(32, 32)
    with Renderer(screen.ctx, stage.world, precompile=False) as renderer:
        stage.draw(renderer, (320, 200))
        rock = np.array(screen.image().getpixel((160, 100)))
        show(stage, "#00ff0080")
        stage.draw(renderer, (320, 200))
    assert screen.image().getpixel((160, 100)) == pytest.approx((rock + np.array([0, 255, 0])) / 2, abs=2)


def test_the_alpha_of_a_glow_dims_it():
    actor = Actor(0, 0)
    actor.glow, actor.glow_colour = 5, (200, 100, 0, 128)
    assert [light.colour for light in actor.lights(0, 0)] == [(100, 50, 0)]


def test_a_hud_image_is_crisp_in_a_pixel_art_theme(gl):
    theme, icon = replace(Theme.built_in(), pixel_art=True), Image.fromarray(np.eye(2, dtype=bool))
    stage = Stage(World.from_blocks([[1]], theme=theme))
    stage.draw_hud = lambda hud: hud.image(icon, 120, 120, height=240)
    assert np.unique(stage.snapshot((160, 120)).crop((0, 0, 40, 40))).tolist() == [0, 255]
