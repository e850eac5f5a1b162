from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from minegl import Block, MineglError, World
from minegl.kit import Actor, Animation, Box, Hud, Input, Spray, Stage, load_image, text_image
from minegl.kit.clock import Clock
from minegl.kit.controls import Controls
from tests.kit.maps import drawn

MAGENTA = (255, 0, 255)


class Counter(Actor):
    acts = 0

    def act(self):
        self.acts += 1


class Runner(Actor):
    image, lit = Image.new("RGB", (4, 4), MAGENTA), False

    def act(self):
        self.move(self.stage.input.axis("left", "right"), self.stage.random.uniform(-1, 1) * self.vy)


def empty(side=64):
    return World.from_blocks(np.zeros((side, side)), walls=np.zeros((side, side)))


def where(picture, colour=MAGENTA):
    """The left, top, right and bottom of a colour."""
    return Image.fromarray((np.asarray(picture) == colour).all(axis=2)).getbbox()


def test_actors_come_and_go_during_a_tick():
    victim, child = Counter(1, 1), Counter(1, 1)

    class Parent(Actor):
        def act(self):
            victim.remove()
            self.stage.add(child)
            self.remove()

    stage = Stage(empty(), Parent(1, 1), victim).replay([Input()] * 3)
    assert (victim.acts, child.acts, stage.actors(Actor)) == (0, 2, [child])
    with pytest.raises(MineglError, match="already on a stage"):
        stage.add(child)


def test_overlaps_match_a_search_of_every_pair_as_actors_move_and_grow():
    random = Random(1)
    actors = [(Counter if index % 3 else Actor)(0, 0) for index in range(80)]
    stage = Stage(empty(), *actors)
    for _ in range(8):
        for actor in random.sample(actors, 40):
            actor.x, actor.y = random.uniform(-15, 15), random.uniform(-15, 15)
        random.choice(actors).width = random.uniform(0.1, 20)
        actors.pop().remove()
        for one in actors:
            expected = {
                other
                for other in stage.actors(Counter)
                if other is not one
                and abs(one.x - other.x) < (one.width + other.width) / 2
                and abs(one.y - other.y) < 1
            }
            assert sorted(map(id, one.touching(Counter))) == sorted(map(id, expected))


def test_an_overlap_query_looks_at_no_more_actors_in_a_larger_crowd():
    class Watched(Actor):
        looks = 0

        @property
        def width(self):
            Watched.looks += 1
            return 1.0

    def looks_for_each(side):
        actors = [Watched(2 * x, 2 * y) for x in range(side) for y in range(side)]
        Stage(empty(), *actors)
        Watched.looks = 0
        assert not any(actor.touching(Actor) for actor in actors)
        return Watched.looks / len(actors)

    assert looks_for_each(40) < 1.2 * looks_for_each(10)


def test_an_actor_reads_blocks_and_bounces():
    actor = Actor(1.5, 0.5)
    Stage(drawn("... ... #$#"), actor)
    assert (actor.block_at(0, 2), actor.blocked(0, 0.01)) == (Block.GOLD, False)
    actor.vy = 120
    assert actor.fly(bounce=0.5).cell == (1, 2)
    assert (actor.y, actor.vy, actor.blocked(0, 0.01)) == (1.5, -60, True)


def test_pause_single_step_start_and_stop():
    stage = Stage(empty(), actor := Counter(1, 1))
    counts = []
    for key in ("", "f5", "", "f6", "", "f5", "", "escape"):
        stage.tick(Input.of(press=key))
        counts.append(actor.acts)
    assert (counts, stage.stopped) == ([1, 1, 1, 2, 2, 3, 4, 4], True)


@pytest.mark.parametrize("fps", [24, 60, 144, 1000])
def test_there_are_sixty_ticks_a_second_at_any_frame_rate(fps):
    clock = Clock()
    assert sum(clock.advance(1 / fps) for _ in range(10 * fps)) + clock.blend == pytest.approx(600)
    assert clock.advance(3600) <= 13


def test_a_replay_is_the_same_whatever_the_particles_do():
    def path(sprays):
        stage = Stage(empty(), runner := Runner(30, 30))
        runner.vy = 1
        for tick in range(50):
            for _ in range(sprays):
                stage.burst(Spray(), 1, 1)
            stage.tick(Input.of("left" if tick % 3 else "right"))
        return runner.box

    assert path(0) == path(2)
    assert path(0).y != 30


def test_a_misspelt_name_gets_a_suggestion(tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "hero.png")
    stage = Stage(empty())
    for mistake, meant in (
        (lambda: Input().held("spcae"), "space"),
        (lambda: Input.of("Left"), "left"),
        (lambda: stage.add(Actor(0, 0, "minor")), "miner"),
        (lambda: load_image(tmp_path / "heor.png"), "hero.png"),
        (lambda: stage.speaker.play("blsat"), "blast"),
        (lambda: Hud((960, 720)).text("Hello", 0, 0, align="center"), "centre"),
    ):
        with pytest.raises(MineglError, match=f"did you mean '{meant}'"):
            mistake()
    assert not stage.actors(Actor)


def test_a_tap_between_ticks_counts_once():
    controls = Controls()
    controls.press(1, "space")
    controls.release(1)
    controls.press(2, "1")
    first = controls.take((0, 0), (0, 0))
    assert (first.down, first.fresh) == ({"space", "1"}, {"space", "1"})
    assert controls.take((0, 0), (0, 0)).down == {"1"}


def test_animations_loop_or_hold_their_last_frame():
    strip = Image.fromarray(np.arange(3, dtype=np.uint8).repeat(2)[None].repeat(2, 0))
    for loop, expected in ((True, [0, 1, 2, 0]), (False, [0, 1, 2, 2])):
        animation = Animation.from_strip(strip, fps=2, loop=loop)
        assert [animation.at(second / 2).getpixel((1, 1)) for second in range(4)] == expected
    with pytest.raises(MineglError, match="does not divide into 4 frames"):
        Animation.from_strip(strip, 4)


def test_a_frame_between_two_ticks_shows_the_actor_between_its_places():
    from minegl import Headless, Renderer

    stage = Stage(empty())
    stage.look_at(30, 30)
    stage.add(Runner(30, 30))
    stage.tick(Input.of("right"))
    with Headless(960, 720) as screen, Renderer(screen.ctx, stage.world, precompile=False) as renderer:
        for blend, left in ((0, 464), (0.25, 472), (1, 496)):
            stage.draw(renderer, (960, 720), blend)
            assert where(screen.image()) == (left, 344, left + 32, 376)


@pytest.mark.parametrize("speed", [(0.1, 0), (-0.037, 0.061), (0.75 / 32, 0)])
def test_at_a_steady_speed_the_followed_actor_and_its_companions_keep_still_on_screen(screen, speed):
    from minegl import Renderer

    class Glider(Runner):
        def act(self):
            self.move(*speed)

    stage = Stage(empty(128), Glider(64, 64), Glider(65.37, 64.21), zoom=32 / 200 * 720)
    stage.replay([Input()] * 200)
    places = set()
    with Renderer(screen.ctx, stage.world, precompile=False) as renderer:
        for frame in range(20):
            stage.tick()
            stage.draw(renderer, (320, 200), blend=frame * 0.37 % 1)
            places.add(where(screen.image()))
    assert len(places) == 1
    assert places != {None}


def test_a_still_actor_keeps_its_place_on_the_rock_as_the_camera_glides():
    stage = Stage(empty(128), runner := Runner(64.31, 64))
    stage.look_at(60.03, 64)
    drawn_at = []
    runner.sprites = lambda x, y: drawn_at.append((x, y)) or ()
    for _ in range(5):
        renderer = SimpleNamespace(draw=lambda *_, **__: None, draw_overlay=lambda _: None)
        stage.replay([Input()]).draw(renderer, (960, 720))
    assert set(drawn_at) == {(64.31, 64)}


def test_the_camera_cuts_when_its_actor_teleports_or_is_put_back():
    stage = Stage(empty(512), runner := Runner(64, 64), other := Runner(0, 0))
    other.teleport(300, 300)
    assert stage.focus(1) == (64, 64)
    stage.act = lambda: runner.teleport(200, 100)
    stage.tick()
    assert [stage.focus(blend) for blend in (0, 1)] == [(200, 100)] * 2
    runner.remove()
    runner.teleport(90, 80)
    stage.add(runner)
    assert stage.focus(0) == (90, 80)


def test_a_stage_draws_the_world_that_it_has_now(screen):
    from minegl import Renderer

    stage, another = Stage(empty()), World.from_blocks(np.full((64, 64), Block.GOLD))
    stage.look_at(32, 32)
    with Renderer(screen.ctx, stage.world, precompile=False) as renderer:
        stage.draw(renderer, (320, 200))
        first, stage.world = screen.image(), another
        stage.draw(renderer, (320, 200))
    assert first != screen.image() == stage.snapshot((320, 200))


def test_huge_boxes_and_sprays_cost_no_more_than_the_actors_that_there_are():
    stage = Stage(empty(), small := Counter(5, 5), far := Counter(1e6, 0), curtain := Actor(5, 0))
    curtain.height = 2e9
    assert (small.touching(Actor), curtain.touching(Actor), far.touching(Actor)) == ([curtain], [small], [])
    assert stage.overlapping(Box(0, 0, 1e9, 1e9), Counter) == [small, far]
    curtain.height = 1
    assert not small.touching(Actor)
    stage.burst(Spray(count=10**9), 0, 0)


def test_images_are_scaled_flipped_turned_and_lit():
    image = Image.new("RGBA", (64, 32))
    image.paste((*MAGENTA, 255), (0, 0, 32, 32))
    stage = Stage(empty(128), actor := Actor(64, 64, image))
    actor.lit = False

    def box():
        return np.array(where(stage.snapshot((960, 720)))) - (480, 360, 480, 360)

    assert box() == pytest.approx((-32, -16, 0, 16), abs=1)
    actor.flip, actor.scale = True, 2
    assert box() == pytest.approx((0, -32, 64, 32), abs=1)
    actor.angle = 90
    assert box() == pytest.approx((-32, 0, 32, 64), abs=1)
    actor.lit = True
    dim = stage.snapshot((960, 720)).getpixel((480, 380))
    actor.glow = 8
    assert 20 < dim[0] < stage.snapshot((960, 720)).getpixel((480, 380))[0] - 40


def test_the_picture_and_the_hud_grow_with_the_window():
    class Marked(Stage):
        def draw_hud(self, hud):
            hud.image(Image.new("RGB", (1, 1), (0, 255, 0)), hud.width - 20, 20, 10)

    stage = Marked(empty(), Runner(32, 32))
    picture = stage.snapshot((640, 360))
    assert where(picture) == (312, 172, 328, 188)
    assert where(picture, (0, 255, 0)) == pytest.approx((627.5, 7.5, 632.5, 12.5), abs=0.5)


def test_particles_fly_and_then_are_gone():
    stage = Stage(empty())
    stage.look_at(32, 32)
    up = Spray(Runner.image, 20, size=1, speed=30, spread=0, gravity=0, life=4, lit=False)
    stage.burst(up, 32, 32)
    assert where(stage.replay([Input()] * 10).snapshot((480, 360)))[3] < 180 - 16
    stage.burst(Spray(Runner.image, speed=0, gravity=0, life=0.1, lit=False), 32, 32)
    assert where(stage.replay([Input()] * 60).snapshot((480, 360))) is None


def test_text_is_set_in_proportion_and_in_its_colour():
    assert text_image("iii").width < text_image("WWW").width / 2
    assert (np.asarray(text_image("W", 40, "red")) == (255, 0, 0, 255)).all(axis=2).sum() > 50


def test_the_kit_and_the_game_load_no_gl(python):
    code = (
        "import sys, minegl, minegl.game as g; g.Game(minegl.World.generate(1)).tick(); print(*sys.modules)"
    )
    loaded = python("-c", code).stdout.split()
    assert "minegl.kit" in loaded
    assert not {"moderngl", "pyglet"} & set(loaded)
