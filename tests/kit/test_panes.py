"""Split screen, and a stage that shares its framebuffer."""

import numpy as np
import pytest

from minegl import MineglError, Renderer, World
from minegl.kit import Actor, Input, Stage
from tests.kit.test_stage import Runner, empty, where


def test_each_pane_follows_its_actor_and_has_its_own_hud_and_mouse(screen):
    stage = Stage(empty(256), one := Runner(30, 30), two := Runner(200, 100), zoom=72)
    stage.split(one, two)
    two.teleport(180, 150)
    sizes = []
    stage.draw_pane_hud = lambda hud, pane: sizes.append((pane.followed, hud.width, hud.height))
    with Renderer(screen.ctx, stage.world, precompile=False) as renderer:
        stage.draw(renderer, (320, 200))
    picture = np.asarray(screen.image())
    assert where(picture[:, :160]) == where(picture[:, 160:]) == (70, 90, 90, 110)
    assert sizes == [(one, 576, 720), (two, 576, 720)]
    assert screen.ctx.viewport == screen.ctx.scissor == (0, 0, 320, 200)
    assert stage.pointed_at((250, 110), (320, 200)) == ((180.5, 150.5), (180, 150))
    assert stage.pointed_at((80, 100), (320, 200))[1] == (30, 30)


def test_panes_cover_the_window_once():
    stage = Stage(empty())
    for count in range(1, 6):
        for stacked in (False, True):
            stage.split(*[Actor(0, 0)] * count, stacked=stacked)
            covered = np.zeros((101, 203), int)
            for x, y, width, height in (pane.pixels((203, 101)) for pane in stage.panes):
                covered[y : y + height, x : x + width] += 1
            assert (covered == 1).all()
    stage.panes[0].area = 0, 0, 640, 720
    with pytest.raises(MineglError, match="from 0 to 1"):
        stage.view((1280, 720))


def test_a_stage_changes_only_the_pixels_that_it_draws(screen):
    stage = Stage(empty(), one := Runner(30, 30), two := Runner(50, 50), zoom=72)
    stage.layers = ()
    screen.ctx.clear(0, 1, 0, 1)
    screen.ctx.viewport = 160, 0, 160, 120
    with Renderer(screen.ctx, stage.world, precompile=False) as renderer:
        stage.draw(renderer, (160, 120))
        screen.ctx.viewport = 0, 0, 320, 200
        assert np.count_nonzero((np.asarray(screen.image()) != (0, 255, 0)).any(axis=2)) == 12 * 12

        stage.split(one, two, stacked=True)
        stage.draw_under_world = lambda renderer, camera, _: renderer.ctx.clear(camera.y > 40, 1, 1, 1)
        screen.ctx.viewport = 160, 0, 160, 120
        stage.draw(renderer, (160, 120))
    screen.ctx.viewport = 0, 0, 320, 200
    picture = screen.image()
    assert where(picture, (0, 255, 255))[:2] == (160, 80)
    assert where(picture, (255, 255, 255))[2:] == (320, 200)
    assert where(picture) == (234, 104, 246, 176)


def test_liquid_takes_one_step_round_every_pane_and_none_elsewhere():
    def levels_after(*columns):
        world = World.from_blocks(np.zeros((32, 900)))
        for x in (100, 450, 800):
            world.pour(x, 0, 1, 1, "water")
        stage = Stage(world)
        stage.split(*[Actor(x, 10) for x in columns])
        stage.replay([Input()] * 6)
        return [world.levels(x - 8, 0, 16, 32).tolist() for x in (100, 450, 800)]

    moved, still, _ = levels_after(100)
    assert moved != still
    assert levels_after(100, 120, 800) == [moved, still, moved]
