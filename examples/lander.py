"""Lunar lander, for keys or a gamepad. Up fires the engine, and left and right turn. Land softly."""

from dataclasses import replace
from math import cos, hypot, radians, sin

import numpy as np

from minegl import Block, Theme, World
from minegl.kit import TICK, Actor, Animation, Hud, Spray, Stage, run

GRAVITY, THRUST, TURN = 1.6, 4.0, 90.0  # The first two in blocks a second squared, TURN in degrees a second.
FUEL = 14.0  # Seconds of thrust.
SAFE_SPEED, SAFE_TILT = 2.0, 12.0
FIRE, AGAIN = "up w space pad_a pad_rt", "enter pad_start"
LEFT, RIGHT = "left a pad_left stick_left", "right d pad_right stick_right"
PAD, PAD_ROW = range(40, 46), 26
EXHAUST = Spray("spark", 3, (255, 190, 90), size=0.7, speed=12, spread=22, gravity=0, life=0.3, lit=False)
WRECKAGE = Spray("chip", 50, (240, 210, 150), size=0.4, speed=9, gravity=GRAVITY * 3, life=2.5)


def moon() -> World:
    x, y = np.arange(64), np.arange(36)[:, None]
    surface = np.rint(24 + 3 * np.sin(x / 4.5 + 4.6) + 1.5 * np.sin(x / 1.9))
    surface[PAD.start - 2 : PAD.stop + 2] = PAD_ROW + 1
    blocks = np.where(y >= surface, Block.STONE, Block.AIR)
    blocks[PAD_ROW, PAD] = Block.GOLD
    blocks[PAD_ROW, [PAD.start - 1, PAD.stop]] = Block.TORCH
    day = Theme.built_in()
    night = replace(day.sky, zenith=(6, 7, 20), horizon=(44, 44, 78), image=None)
    theme = replace(day, sky=night, daylight=(200, 205, 235), overland=(Block.STONE, Block.STONE))
    return World.from_blocks(blocks, ground=PAD_ROW + 1, theme=theme)


class Blast(Actor):
    image, scale, lit = Animation.from_strip("blast", fps=10, loop=False), 7, False

    def act(self) -> None:
        self.glow = max(14 - 17 * self.age, 0)
        if not self.glow:
            self.remove()


class Lander(Actor):
    image, width, height, layer = "lander", 1.7, 2.0, 1
    vx, fuel, outcome, cause, started = 2.0, FUEL, "", "", False
    speed = vx
    """What the HUD shows, to one decimal place. A landing is judged by this very number."""

    def act(self) -> None:
        keys, stage = self.stage.input, self.stage
        self.started = self.started or keys.held(FIRE, LEFT, RIGHT)
        if self.outcome or not self.started:
            return
        self.angle = min(max(self.angle + keys.axis(LEFT, RIGHT) * TURN * TICK, -90), 90)
        self.glow = 7 if keys.held(FIRE) and self.fuel else 0
        if self.glow:
            self.fuel = max(self.fuel - TICK, 0)
            across, up = sin(radians(self.angle)), cos(radians(self.angle))
            self.vx, self.vy = self.vx + THRUST * across * TICK, self.vy - THRUST * up * TICK
            stage.burst(replace(EXHAUST, direction=self.angle + 180), self.x - across, self.y + up)
        hit = self.fly(GRAVITY)
        if hit.cell is None or stage.world.block(*hit.cell) == Block.AIR:  # The map's edge does no harm.
            self.speed = round(hypot(self.vx, self.vy), 1)
        elif self.speed > SAFE_SPEED:
            self.crash("Too fast")
        elif abs(self.angle) > SAFE_TILT:
            self.crash("Not upright")
        elif hit.y > 0:  # A gentle bump against a cliff only stops it.
            self.land()

    def crash(self, cause: str) -> None:
        self.outcome, self.cause, self.glow = "Crashed", cause, 0
        self.stage.add(Blast(self.x, self.y))
        self.stage.burst(WRECKAGE, self.x, self.y)
        self.stage.speaker.play("blast")
        self.remove()

    def land(self) -> None:
        self.vx = self.speed = self.angle = self.glow = 0
        self.outcome = "Landed!" if self.cell[0] in PAD else "Down safely, but off the pad"
        if self.cell[0] in PAD:
            beside = self.x + (1.9 if self.x < PAD.start + 3 else -1.2)
            self.stage.add(Actor(beside, PAD_ROW - 0.8, "flag")).scale = 1.6
            self.stage.speaker.play("win")


class Moon(Stage):
    def __init__(self) -> None:
        super().__init__(moon(), zoom=26)
        self.look_at(32, 18)
        self.lander = self.add(Lander(20, 8))
        self.engine = self.speaker.play("thrust", 0, loop=True)

    def act(self) -> None:
        self.engine.volume = 1 if self.lander.glow else 0
        if self.input.pressed(AGAIN):
            for actor in self.actors(Actor):
                actor.remove()
            self.lander = self.add(Lander(20, 8))

    def draw_hud(self, hud: Hud) -> None:
        lander, prompt = self.lander, self.input.prompt
        fuel, speed, tilt = lander.fuel / FUEL, lander.speed, abs(lander.angle)
        hud.text(f"Fuel {fuel:.0%}", 24, 32, 26, "white" if fuel > 0.3 else "tomato")
        hud.text(f"Speed {speed:.1f}", 24, 68, 26, "palegreen" if speed <= SAFE_SPEED else "tomato")
        hud.text(f"Tilt {tilt:.0f}°", 24, 104, 26, "palegreen" if tilt <= SAFE_TILT else "tomato")
        if lander.outcome:
            hud.card(f"{lander.outcome}\n{lander.cause}".strip(), [(prompt(AGAIN), "fly again")], y=170)
        elif not lander.started:
            keys = [(prompt(FIRE), "start, and thrust"), (f"{prompt(LEFT)} {prompt(RIGHT)}", "turn")]
            hud.card("Land on the gold", [*keys, ("Speed", f"{SAFE_SPEED} at most")], hud.width * 0.65, 170)


if __name__ == "__main__":
    run(Moon(), "lander")
