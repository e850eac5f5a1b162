import re
import runpy
from pathlib import Path

import numpy as np
import pytest

from minegl import Block
from minegl.kit import Actor, Hud, Input, text_image

ROOT = Path(__file__).parents[2]


def example(name):
    return runpy.run_path(str(ROOT / "examples" / f"{name}.py"))


def written(stage, text, size, colour):
    stage.draw_hud(hud := Hud((1280, 720)))
    return any(sprite.image == text_image(text, size, colour) for sprite in hud.sprites)


def test_the_first_game_fits_in_twenty_lines_and_digs():
    assert len((ROOT / "examples/first_game.py").read_text().splitlines()) <= 20
    stage = example("first_game")["stage"].replay([Input.of("down")] * 60)
    assert not stage.world.blocks(64, 0, 1, 5).any()
    assert "dig" in stage.speaker.played


def test_a_soft_landing_on_the_pad_plants_a_flag():
    moon = example("lander")["Moon"]()
    lander = moon.lander
    assert written(moon, "Fuel 100%", 26, "white")
    moon.tick(Input.of("right"))
    while not lander.outcome and moon.ticks < 3000:
        off = 43 - lander.x
        tilt = np.clip((np.clip(off * 0.5, -2.5, 2.5) - lander.vx) * 25, -30, 30) * (lander.y < 24.3)
        turn = "right" if tilt > lander.angle + 1 else "left" if tilt < lander.angle - 1 else ""
        burning = lander.vy > (1.4 if abs(off) < 2 or lander.y < 19 else 0)
        moon.tick(Input.of(f"{turn} {'up' * bool(burning)}"))
        assert moon.engine.volume == (burning and not lander.outcome)
    assert lander.outcome == "Landed!"
    assert [actor.image for actor in moon.actors(Actor)] == ["lander", "flag"]
    assert written(moon, "Speed 0.0", 26, "palegreen")


def test_a_hard_landing_explodes_and_can_be_flown_again():
    moon = example("lander")["Moon"]().replay([Input()] * 60)
    assert (moon.lander.x, moon.lander.y) == (20, 8)
    moon.replay([Input.of("left")] + [Input()] * 119)
    assert written(moon, "Speed 3.8", 26, "tomato")
    moon.replay([Input()] * 300)
    assert (moon.lander.outcome, moon.lander.alive, moon.speaker.played[-1]) == ("Crashed", False, "blast")
    moon.replay([Input.of(press="enter"), *[Input.of("up")] * 900])
    assert (moon.lander.alive, moon.lander.fuel, moon.engine.volume) == (True, 0, 0)
    assert written(moon, "Fuel 0%", 26, "tomato")


def test_the_lander_crashes_exactly_when_its_speed_was_shown_in_red():
    new_moon, outcomes = example("lander")["Moon"], set()
    for speed in np.linspace(1.8, 2.1, 16):
        moon = new_moon()
        moon.lander.teleport(43, 24.9)
        moon.lander.vx, moon.lander.vy, moon.lander.started = 0, speed, True
        while not moon.lander.outcome:
            red = written(moon, f"Speed {moon.lander.speed:.1f}", 26, "tomato")
            moon.tick()
        assert red == (moon.lander.outcome == "Crashed")
        outcomes.add(moon.lander.outcome)
    assert outcomes == {"Crashed", "Landed!"}


@pytest.mark.parametrize("seed", range(3))
def test_the_shaft_can_be_flown_and_rock_ends_the_run(seed):
    run = example("shaft")["Shaft"](seed)
    run.tick(Input.of(press="down"))
    while run.pod.alive and run.distance < 400:
        clear = (run.world.blocks(0, max(int(run.pod.y) - 1, 0), 48, 7) == Block.AIR).all(axis=0)
        off = np.flatnonzero(clear).mean() + 0.5 - run.pod.x - run.pod.vx * 0.08
        run.tick(Input.of("right" if off > 0.2 else "left" if off < -0.2 else ""))
    assert written(run, "400 m", 36, "gold")
    run.replay([Input.of("left")] * 200)
    assert not run.pod.alive
    run.tick(Input.of(press="enter"))
    assert (run.pod.alive, run.distance, 400 <= run.best < 420) == (True, 0, True)


@pytest.mark.parametrize("name", ["first_game", "lander", "shaft"])
def test_each_example_opens_a_window(launch, name):
    app = launch(ROOT / "examples" / f"{name}.py").show()
    app.xdo("key", "Escape")
    assert (app.ended(), app.output) == (0, "")


def test_the_tutorials_game_can_be_won_and_lost(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "tutorial"}
    exec("\n".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/tutorial.md").read_text(), re.S)), names)
    for prey, ending in ((names["Gem"], "You win!"), (names["Bat"], "Caught!")):
        game = names["Burrow"](seed=3)
        for bat in game.actors(names["Bat"]) if prey is names["Gem"] else ():
            bat.remove()
        while not game.ending and game.ticks < 20_000:
            mole = game.mole
            goal = min(game.actors(prey), key=lambda other: abs(other.x - mole.x) + abs(other.y - mole.y))
            across = "right" if goal.x > mole.x + 0.2 else "left" if goal.x < mole.x - 0.2 else ""
            game.tick(Input.of(f"{across} {'down' if goal.y > mole.y else 'up'}"))
            for gem in game.actors(names["Gem"]) if prey is names["Bat"] else ():
                gem.y = -50
        assert game.ending == ending
