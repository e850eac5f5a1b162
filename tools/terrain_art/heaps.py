"""Solids that are heaped on one another, and the shading that sets the nearer ones off from the rest.

Each kind of solid gives a rock a structure of its own. Lengths are shares of the square's side.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.random import RandomState

from tools.terrain_art.brushes import SIDE, Brush, Field, blur, smooth, sunlight

Solid: TypeAlias = Callable[[RandomState, Field, Field], tuple[Field, Field]]
"""Given x and y from its centre, it gives how near the eye it is at each place, and its own relief."""

ABSENT = -9.0  # how near a solid is outside its outline


@dataclass
class Heap:
    """At each pixel, the solid that is nearest the eye."""

    nearness: Field
    relief: Field
    dx: Field
    """From the solid's centre."""
    dy: Field
    traits: Field
    """[y, x, 3]: numbers from -0.5 to 0.5 that are the same all over a solid."""

    def tone(self, depth: float = 0.01) -> Field:
        """The light and shade to add to a rock's tone. A step of `depth` casts a full shadow."""
        return np.asarray(sunlight(self.relief) + 0.1 * ridges(self.relief) - shade(self.nearness, depth))

    def sunk(self) -> Field:
        """From 0 on the solids that stand out to 1 in the deepest gaps."""
        standing, deepest = np.percentile(self.nearness, [45, 1])
        return smooth(standing, deepest, self.nearness)


def heap(
    brush: Brush,
    across: int,
    down: int,
    solid: Solid,
    reach: tuple[float, float],
    *,
    wobble: float = 0.0,
    jitter: float = 0.8,
    floor: float = -0.005,
) -> Heap:
    """Solids on a jittered grid, which reach this far across and down. Between them lies a flat floor."""
    flat = np.zeros((SIDE, SIDE), np.float32)
    pile = Heap(flat + floor, flat.copy(), flat.copy(), flat.copy(), np.zeros((SIDE, SIDE, 3), np.float32))
    push_x, push_y = (wobble * (brush.noise(12) + 0.3 * brush.noise(40)) for _ in range(2))
    columns, rows = (np.arange(-int(one * SIDE), int(one * SIDE)) for one in reach)
    for row, column in np.ndindex(down, across):
        u, v = jitter * brush.chance.rand(2)
        left, top = int((column + u + row % 2 / 2) / across * SIDE), int((row + v) / down * SIDE)
        at = np.ix_((top + rows) % SIDE, (left + columns) % SIDE)
        dx = (columns / SIDE).astype(np.float32) + push_x[at]
        dy = (rows[:, None] / SIDE).astype(np.float32) + push_y[at]
        nearness, relief = solid(brush.chance, dx, dy)
        shows = nearness > pile.nearness[at]
        for field, own in ((pile.nearness, nearness), (pile.relief, relief), (pile.dx, dx), (pile.dy, dy)):
            field[at] = np.where(shows, own, field[at])
        pile.traits[at] = np.where(shows[..., None], brush.chance.rand(3) - 0.5, pile.traits[at])
    return pile


def shade(nearness: Field, depth: float) -> Field:
    """How much darker the crevices are, and the places under an overhang."""
    crease = smooth(0, 0.3 * depth, blur(nearness, 0.002) - nearness)
    hollow = smooth(-0.3 * depth, depth, blur(nearness, 0.012) - nearness)
    overhangs = [np.roll(nearness, (step, step // 3), (0, 1)) - step * depth / 24 for step in (3, 7, 12, 18)]
    shadow = blur(smooth(0, 0.6 * depth, np.max(overhangs, axis=0) - nearness), 0.0012)
    return np.asarray(0.17 * crease + 0.16 * hollow + 0.13 * shadow)


def ridges(relief: Field) -> Field:
    """From 0 to 1 on the sharp edges that face upwards, which a painter would pick out in a light colour."""
    sharp = smooth(0.00004, 0.0004, relief - blur(relief, 0.0016))
    return np.asarray(sharp * smooth(-0.12, 0.04, blur(sunlight(relief), 0.002)))


def boulders(small: float, large: float, *, squash: float = 1.3, rounding: float = 0.02) -> Solid:
    """Stones that are cut by planes. `rounding` wears their edges, from sharp at 0.02 to round at 0.2."""

    def solid(chance: RandomState, dx: Field, dy: Field) -> tuple[Field, Field]:
        radius = small + (large - small) * chance.rand() ** 1.6
        x, y = _turned(dx / radius, dy / radius, 0.25 * chance.randn())
        y = y * squash
        inside = _least(_ring(chance, x, y, 7, 0.8, 1.05), rounding)
        shoulders = [0.2 + 0.55 * side for side in _ring(chance, x, y, 5, 0.45, 0.95)]
        top = 0.36 + 0.1 * chance.randn() * x + 0.1 * chance.randn() * y
        relief = radius * 0.6 * _least([0.05 + 1.3 * inside, *shoulders, top], rounding / 2)
        return np.where(inside > 0, relief + 0.45 * large * chance.rand(), ABSENT), relief

    return solid


def pillows(small: float, large: float, *, squash: float = 1.3) -> Solid:
    """Soft lumps that have sagged."""

    def solid(chance: RandomState, dx: Field, dy: Field) -> tuple[Field, Field]:
        radius = small + (large - small) * chance.rand() ** 1.5
        x, y = _turned(dx / radius, dy / radius, 0.3 * chance.randn())
        inside = 1 - x * x - (squash * y + 0.2 * x * x) ** 2
        relief = 0.3 * radius * np.maximum(inside, 0) ** 0.65
        return np.where(inside > 0, relief + 0.25 * large * chance.rand(), ABSENT), relief

    return solid


def sheets(length: float, breadth: float, dip: float) -> Solid:
    """Thin plates that overlap as slates do, with a broken lower edge. `dip` is their slope in radians."""

    def solid(chance: RandomState, dx: Field, dy: Field) -> tuple[Field, Field]:
        x, y = _turned(dx, dy, dip + 0.025 * chance.randn())
        half = length * chance.uniform(0.25, 0.5)
        breaks = np.sort(chance.uniform(-half, half, 7))
        lower = breadth * np.interp(x, breaks, chance.uniform(0.3, 0.5, 7)) - y
        inside = np.minimum(lower, np.minimum(half - np.abs(x) - 1.2 * y * chance.rand(), y + breadth))
        relief = 0.12 * y + 0.7 * np.minimum(inside, 0.003)
        return np.where(inside > 0, relief + 0.1 * y + 0.008 * chance.rand(), ABSENT), relief

    return solid


def columns(width: float, length: float) -> Solid:
    """Six-sided columns. Each shows three faces and its top, and hides the foot of the one behind it."""

    def solid(chance: RandomState, dx: Field, dy: Field) -> tuple[Field, Field]:
        half = width / 2 * chance.uniform(0.92, 1.12)
        left, right = half * chance.uniform(0.25, 0.6, 2)
        # `front` is how far the outline of the top comes forward, and `back` how far it goes back.
        front = np.interp(dx, (-half, -left, right, half), (0, 0.75 * half, 0.75 * half, 0))
        back = np.interp(dx, (-half, -right, left, half), (0, 0.75 * half, 0.75 * half, 0))
        y = dy + length / 2 - half + 0.16 * chance.randn() * dx
        relief = 0.8 * np.minimum(front, 1.5 * y - 0.1 * front) - 0.0025 * _joints(
            chance, y - 0.6 * front, length
        )
        inside = (np.abs(dx) < half) & (y > -0.6 * back)
        return np.where(inside, 0.35 * front + 0.14 * (length - np.maximum(y, 0)), ABSENT), relief

    return solid


def prisms(short: float, long: float, *, spread: float) -> Solid:
    """Pointed crystals that lean out towards the eye. They stray from upright by about `spread` radians."""

    def solid(chance: RandomState, dx: Field, dy: Field) -> tuple[Field, Field]:
        length = short + (long - short) * chance.rand() ** 1.5
        half = length * chance.uniform(0.17, 0.25)
        x, y = _turned(dx, dy, spread * chance.randn())
        x, from_tip = np.abs(x), y + length / 2
        inside = np.minimum(np.minimum(half - x, 0.75 * from_tip - x), length - from_tip)
        faces = [0.6 * half + 0 * x, half - x, 0.5 * from_tip - 0.2 * half, 0.6 * from_tip - 0.8 * x]
        relief = 0.75 * np.min(faces, axis=0)
        nearness = relief + 0.3 * (length - from_tip) + 0.012 * chance.rand()
        return np.where(inside > 0, nearness, ABSENT), relief

    return solid


def scars(radius: float) -> Solid:
    """The shell-shaped hollows that glass breaks into. The deepest shows, so they meet in sharp ridges."""

    def solid(chance: RandomState, dx: Field, dy: Field) -> tuple[Field, Field]:
        x, y = _turned(dx / radius, dy / radius, 0.7 + 0.5 * chance.randn())
        hollow = (
            0.42
            * radius
            * (1 - 0.55 * x * x - 1.5 * y * y + 0.25 * chance.rand() + 0.25 * chance.randn() * x)
        )
        return hollow, -hollow

    return solid


def _joints(chance: RandomState, y: Field, length: float) -> Field:
    """From 0 to 1 in the two cracks across a column."""
    return np.asarray(sum(smooth(0.003, 0, np.abs(y - at)) for at in length * chance.uniform(0.12, 0.8, 2)))


def _turned(x: Field, y: Field, angle: float) -> tuple[Field, Field]:
    cos, sin = float(np.cos(angle)), float(np.sin(angle))
    return cos * x + sin * y, cos * y - sin * x


def _ring(chance: RandomState, x: Field, y: Field, count: int, near: float, far: float) -> list[Field]:
    """The distances inside the sides of an uneven polygon."""
    angles = (np.arange(count) + 0.7 * chance.rand(count)) * 2 * np.pi / count + 6 * chance.rand()
    return [chance.uniform(near, far) - _turned(x, y, angle)[0] for angle in angles]


def _least(fields: list[Field], rounding: float) -> Field:
    """Their minimum, rounded off where two are nearly equal."""
    least = np.min(fields, axis=0)
    return np.asarray(least - rounding * np.log(np.exp((least - np.array(fields)) / rounding).sum(axis=0)))
