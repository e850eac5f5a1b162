"""Lunar lander. Up fires the engine, left and right turn, and Enter starts again. Land softly on the pad."""

from dataclasses import replace
from math import cos, hypot, radians, sin

import numpy as np

from minegl import Block, Theme, World
from minegl.kit import TICK, Actor, Animation, Hud, Spray, Stage, run

GRAVITY, THRUST, TURN = 1.6, 4.0, 90.0  # The first two in blocks a second squared, TURN in degrees a second.
FUEL = 14.0  # Seconds of thrust.
SAFE_SPEED, SAFE_TILT = 2.0, 12.0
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
    vx, fuel, outcome = 2.0, FUEL, ""

    def act(self) -> None:
        keys, stage = self.stage.input, self.stage
        if self.outcome:
            return
        self.angle = min(max(self.angle + keys.axis("left a", "right d") * TURN * TICK, -90), 90)
        self.glow = 7 if keys.held("up", "w", "space") and self.fuel else 0
        if self.glow:
            self.fuel = max(self.fuel - TICK, 0)
            across, up = sin(radians(self.angle)), cos(radians(self.angle))
            self.vx, self.vy = self.vx + THRUST * across * TICK, self.vy - THRUST * up * TICK
            stage.burst(replace(EXHAUST, direction=self.angle + 180), self.x - across, self.y + up)
        gentle = hypot(self.vx, self.vy) <= SAFE_SPEED and abs(self.angle) <= SAFE_TILT
        hit = self.fly(GRAVITY)
        if hit and gentle and hit.y > 0:
            self.land()
        elif hit.cell and stage.world.block(*hit.cell) != Block.AIR:  # The map's edge does no harm.
            self.outcome, self.glow = "Crashed", 0
            stage.add(Blast(self.x, self.y))
            stage.burst(WRECKAGE, self.x, self.y)
            stage.speaker.play("blast")
            self.remove()

    def land(self) -> None:
        self.vx = self.angle = self.glow = 0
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
        if self.input.pressed("enter"):
            for actor in self.actors(Actor):
                actor.remove()
            self.lander = self.add(Lander(20, 8))

    def draw_hud(self, hud: Hud) -> None:
        fuel, speed = self.lander.fuel / FUEL, hypot(self.lander.vx, self.lander.vy)
        hud.text(f"Fuel {fuel:.0%}", 24, 32, 26, "white" if fuel > 0.3 else "tomato")
        hud.text(f"Speed {speed:.1f}", 24, 68, 26, "palegreen" if speed <= SAFE_SPEED else "tomato")
        if self.lander.outcome:
            hud.card(self.lander.outcome, [("[Enter]", "fly again")], y=170)
        elif fuel == 1:
            hud.label("[Up] thrusts     [Left] [Right] turn     Land on the gold", hud.width / 2, 40)


if __name__ == "__main__":
    run(Moon(), "lander")
