"""What is only for show: sprays, rising words, the tents and the flash of a blast."""

from functools import cache

from minegl.kit import TICK, Actor, Animation, Spray, text_image

GOLDEN, MYSTERIOUS, DANGER = (255, 224, 120), (110, 245, 230), (255, 110, 80)

DUST = Spray("puff", 4, (170, 146, 122), size=0.36, speed=1.6, spread=170, gravity=0, life=0.35, growth=0.8)
TRICKLE = Spray("chip", 1, (190, 190, 200), size=0.14, speed=1, direction=180, spread=90, life=0.3)
SPARKS = Spray("spark", 5, (255, 236, 190), size=0.3, speed=7, life=0.25, lit=False)
FUSE_SPARK = Spray(
    "spark", 1, (255, 206, 110), size=0.3, speed=3.5, spread=140, gravity=9, life=0.3, lit=False
)
GLITTER = Spray("spark", 10, GOLDEN, size=0.45, speed=3.5, gravity=3, life=0.7, lit=False)
MAGIC = Spray("spark", 18, MYSTERIOUS, size=0.5, speed=4, gravity=-2, life=0.9, lit=False)
GLINT = Spray("spark", 1, MYSTERIOUS, size=0.35, speed=2, gravity=-2, life=0.5, lit=False)
SMOKE = Spray("puff", 12, (120, 108, 110), size=1.6, speed=2.6, gravity=-1.5, life=1.4, growth=0.6)
DROPS = Spray("bubble", 10, (190, 228, 255), size=0.22, speed=5, spread=120, life=0.5)
EXHAUST = Spray("spark", 2, (255, 170, 70), size=0.5, speed=7, direction=180, spread=35, life=0.2, lit=False)
GOLD_RAIN = Spray("nugget", 70, size=0.45, speed=15, spread=110, gravity=16, life=2.0, lit=False)


@cache
def debris(colour: tuple[int, int, int], count: int) -> Spray:
    red, green, blue = (min(round(part * 1.25), 255) for part in colour)  # Freshly broken rock is paler.
    return Spray("chip", count, (red, green, blue), size=0.24, speed=4.5, spread=240, life=0.45)


class Caption(Actor):
    """A few words that rise from where something was gained."""

    height, layer, lit, front = 0.7, 5, False, True
    LIFE, RISE = 1.3, 1.2  # In seconds, and in blocks a second.

    def __init__(self, x: float, y: float, words: str, colour: tuple[int, int, int]) -> None:
        super().__init__(x, y, text_image(words, 32, colour))

    def act(self) -> None:
        self.y -= self.RISE * TICK
        self.tint = (255, 255, 255, round(255 * max(1 - (self.age / self.LIFE) ** 4, 0)))
        if self.age >= self.LIFE:
            self.remove()


class Fallen(Actor):
    """The miner, lying where he lost his last heart."""

    image, angle, front, glow = "miner_hurt", -70, True, 3
    width, height, scale = 0.6, 0.5, 3.2

    def act(self) -> None:
        self.fly(gravity=30)


class Tent(Actor):
    image, scale, lit, tint = "camp", 2.0, False, (225, 205, 185)
    glow, glow_colour = 6, (215, 160, 100)

    def __init__(self, x: int, y: int) -> None:
        """It stands on the floor of this cell."""
        super().__init__(x + 0.5, y + 0.08)


class Flash(Actor):
    image = Animation.from_strip("blast", fps=16, loop=False)
    layer, lit, front, glow_colour = 1, False, True, (255, 240, 205)
    LIFE, GLARE = 0.5, 13.0  # In seconds, and as the light's radius in blocks.

    def __init__(self, x: float, y: float, radius: float) -> None:
        super().__init__(x, y)
        self.scale, self.glow = 2.5 * radius, self.GLARE

    def act(self) -> None:
        self.glow = max(self.GLARE * (1 - self.age / self.LIFE), 0.0)
        if self.age - TICK < self.LIFE / 2 <= self.age:
            self.stage.burst(SMOKE, self.x, self.y)
        if self.age >= self.LIFE:
            self.remove()
