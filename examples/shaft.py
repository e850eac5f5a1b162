"""Fly down an endless shaft. Left and right steer, up brakes, down dives. Touching rock ends the run."""

from minegl import World
from minegl.kit import TICK, Actor, Animation, Hud, Spray, Stage, run

WIDTH = 48  # Blocks.
STEER_SPEED, STEER_EASE = 15.0, 0.18  # Blocks a second, and the share of a change that is made in one tick.
START_SPEED, TOP_SPEED = 6.0, 15.0
RAMP = 600  # After this many rows, the speed is halfway to TOP_SPEED.
LOOK_AHEAD = 6  # The camera looks this many rows ahead of the pod.
WRECKAGE = Spray("chip", 40, (255, 190, 60), size=0.35, speed=12, life=1.2)


class Flame(Actor):
    image, angle, lit = Animation.from_strip("flame", fps=24), 180, False


class Pod(Actor):
    image, width, height, scale, layer, glow = "pod", 0.9, 1.2, 1.3, 1, 7
    flying = False

    def act(self) -> None:
        keys, stage = self.stage.input, self.stage
        self.flying |= keys.pressed("left", "right", "down", "a", "d", "s", "space")
        if not self.flying:
            return
        cruise = START_SPEED + (TOP_SPEED - START_SPEED) * max(self.y, 0) / (self.y + RAMP)
        self.vx += (keys.axis("left a", "right d") * STEER_SPEED - self.vx) * STEER_EASE
        self.vy += (cruise * 1.5 ** keys.axis("up w", "down s") - self.vy) * 4 * TICK
        self.angle = -2 * self.vx
        if self.fly():
            stage.burst(WRECKAGE, self.x, self.y)
            stage.speaker.play("blast")
            self.remove()


class Shaft(Stage):
    def __init__(self, seed: int | None = None) -> None:
        super().__init__(World.generate(seed, WIDTH, None, generator="shaft"))
        self.best = 0
        self.engine = self.speaker.play("thrust", 0, loop=True)
        self.flame, self.ahead = self.add(Flame(0, 0)), self.add(Actor(0, 0))
        self.launch()

    def launch(self) -> None:
        self.pod = self.add(Pod(WIDTH / 2, -3))
        self.flame.scale = 0
        self.ahead.teleport(self.pod.x, self.pod.y + LOOK_AHEAD)
        self.follow(self.ahead)

    @property
    def distance(self) -> int:
        return max(int(self.pod.y), 0)

    def act(self) -> None:
        pod = self.pod
        self.best = max(self.best, self.distance)
        self.engine.volume = self.flame.scale = 1 if pod.alive and pod.flying else 0
        self.flame.x, self.flame.y = pod.x - pod.vx / 35, pod.y - 1.15
        self.ahead.x, self.ahead.y = pod.x, pod.y + LOOK_AHEAD
        if not pod.alive and self.input.pressed("enter"):
            self.launch()

    def draw_hud(self, hud: Hud) -> None:
        hud.text(f"{self.distance:,} m", 24, 36, 36, "gold" if self.distance == self.best > 0 else "white")
        hud.text(f"Best {self.best:,} m", 24, 74, 19)
        if not self.pod.alive:
            hud.card(f"Wrecked at {self.distance:,} m", [("[Enter]", "fly again")], y=hud.height * 0.7)
        elif not self.pod.flying:
            hud.label("[Down] starts and dives      [Left] [Right] steer      [Up] brakes", hud.width / 2, 40)


if __name__ == "__main__":
    run(Shaft(), "shaft")
