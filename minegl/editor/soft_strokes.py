"""Strokes that change the weights of walls: the brush, smoothing and erasing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minegl.editor.history import History
from minegl.editor.strokes import Stroke
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.world.brush import Brush, Cover, Point
from minegl.world.cells import Cells
from minegl.world.patch import Patch
from minegl.world.weights import by_wall

Shares: TypeAlias = NDArray[np.float32]
Target: TypeAlias = Callable[[History, Rect], Shares]
"""Gives the [y, x, wall] weights that a stroke moves an area's texels towards. All zero leaves one alone."""

SHORTEST_PIECE = 0.1  # A stroke skips points that are nearer than this share of its radius.
LEAST_RADIUS = 0.75  # texels; a thinner brush could pass between their centres
TILE_TEXELS = 64  # A stroke remembers what it has covered in squares of this side.
PIECE_TEXELS = 512  # It is written to the world in squares of at most this side.


@dataclass
class Softness:
    size: float = 12
    """The brush's width in blocks."""
    strength: float = 0.7
    hardness: float = 0.3
    """The share of the radius that gets the whole strength."""
    image: Image.Image | None = None
    """From `brush_mask`, or None for a round brush."""
    angle: float = 0
    """Degrees clockwise."""
    scatter: float = 0
    """From 0 to 1, as for `World.paint`."""
    spacing: float = 0.5
    """The share of the width from one dab to the next, for a brush that is an image or is scattered."""


class _Tile(NamedTuple):
    before: Shares
    """The weights before the stroke."""
    change: Shares
    """Their change at full cover."""
    cover: Cover
    """The most that the stroke has covered them so far."""


class SoftStroke(Stroke):
    """Moves each texel towards a target by the most that the brush has covered it.

    So speed makes no difference, and no stroke exceeds its strength.
    """

    def __init__(self, history: History, softness: Softness, target: Target) -> None:
        self._history, self._softness, self._target = history, softness, target
        self._scale = scale = history.world.blend_scale
        radius = max(softness.size / 2, LEAST_RADIUS / scale)
        self._brush = Brush(radius, softness.hardness, softness.image, softness.angle, softness.scatter)
        self._tiles: dict[Rect, _Tile] = {}
        self._to_next_dab = 0.0  # blocks along the path

    def extend(self, path: Sequence[Point], *, regular: bool) -> None:
        brush, side = self._brush, PIECE_TEXELS // self._scale
        points = _thinned(path, brush.radius * SHORTEST_PIECE) if brush.makes_lines else self._dabs(path)
        if points:
            for piece in (brush.area(points, self._scale) & self._history.world.bounds).tiles(side, side):
                self._apply(piece, brush.cover(points, piece, self._scale) * self._softness.strength)

    def _apply(self, area: Rect, reached: Cover) -> None:
        """Write the texels of an area that are now covered more than they were."""
        world, scale, side = self._history.world, self._scale, TILE_TEXELS // self._scale
        shares = np.zeros((*reached.shape, len(world.theme.walls)), np.float32)
        has_grown = np.zeros(reached.shape, np.bool_)
        for whole in area.aligned(side).tiles(side, side):
            texels = (whole & area).scaled(scale)
            here, there = texels.within(area.scaled(scale)), texels.within(whole.scaled(scale))
            if reached[here].any():
                before, change, cover = (grid[there] for grid in self._tile(whole))
                grown = has_grown[here] = reached[here] > cover
                cover[grown] = reached[here][grown]
                shares[here][grown] = before[grown] + change[grown] * cover[grown][:, None]
        if (changed := Rect.around(has_grown).aligned(scale)).area:
            part = Rect(*(side // scale for side in changed)).moved(area.x, area.y)
            self._history.remember(part)
            world.set_weights(part.x, part.y, shares[changed.within(Rect(0, 0, 0, 0))].clip(0), scale=scale)

    def _tile(self, area: Rect) -> _Tile:
        if area not in self._tiles:
            before, target = _weights_before(self._history, area), self._target(self._history, area)
            change = (target - before) * ((_total(before) > 0) & (_total(target) > 0))
            self._tiles[area] = _Tile(before, change, np.zeros(before.shape[:2]))
        return self._tiles[area]

    def _dabs(self, path: Sequence[Point]) -> list[Point]:
        """Points that are evenly spaced along the whole stroke, of which this path is the latest part."""
        step = max(2 * self._brush.radius * self._softness.spacing, 1 / self._scale)
        dabs = []
        for (x, y), (end_x, end_y) in pairwise(path):
            length = dist((x, y), (end_x, end_y))
            while self._to_next_dab <= length:
                share = self._to_next_dab / length if length else 0
                dabs.append((x + (end_x - x) * share, y + (end_y - y) * share))
                self._to_next_dab += step
            self._to_next_dab -= length
        return dabs


def pure(wall: int) -> Target:
    def target(history: History, area: Rect) -> Shares:
        world = history.world
        texels = area.scaled(world.blend_scale)
        weights = np.zeros((texels.height, texels.width, len(world.theme.walls)), np.float32)
        weights[..., wall] = 255
        return weights

    return target


def blurred(radius: float) -> Target:
    """`radius` is in blocks."""

    def target(history: History, area: Rect) -> Shares:
        scale = history.world.blend_scale
        wider, blur = area.grown(ceil(3 * radius)), ImageFilter.GaussianBlur(radius * scale)
        planes: list[Grid] = by_wall(_weights_before(history, wider).astype(np.uint8))
        planes = [np.asarray(Image.fromarray(plane).filter(blur)) for plane in planes]
        # Cells with no wall add nothing, so the sums near them fall short.
        return _scaled(np.dstack(planes)[area.scaled(scale).within(wider.scaled(scale))].astype(np.float32))

    return target


def without(wall: int) -> Target:
    """The other walls take this one's share. Where it is alone, those from before any edit come back."""

    def target(history: History, area: Rect) -> Shares:
        others, first = _weights_before(history, area), unpainted(history, area)
        others[..., wall] = first[..., wall] = 0
        first[..., :1] += (_total(first) == 0) & (wall != 0)  # Under all else lies the theme's first wall.
        return _scaled(np.where(_total(others) > 0, others, first))

    return target


def unpainted(history: History, area: Rect) -> Shares:
    """The walls that the world had before any edit."""
    world, cells = history.world, Cells.empty(area.grown(1))
    cells.paste(world.source.cells(cells.area & world.bounds, world.theme))
    return _weights(history, cells, area)


def _weights_before(history: History, area: Rect) -> Shares:
    return _weights(history, history.before(area.grown(1)), area)


def _weights(history: History, cells: Cells, area: Rect) -> Shares:
    """Cells with no wall get no weight, and so stay open."""
    patch, scale = Patch(cells, history.world.theme), history.world.blend_scale
    weights = patch.read(area, scale).astype(np.float32)
    weights[~patch.has_wall(area, scale)] = 0
    return weights


def _total(weights: Shares) -> Shares:
    """[y, x, 1]. A product is far quicker than a sum along the short last axis."""
    return np.asarray(weights @ np.ones((weights.shape[2], 1), np.float32))


def _scaled(weights: Shares) -> Shares:
    """So that they add to 255, or stay all zero."""
    return np.asarray(weights * (255 / _total(weights).clip(1)), np.float32)


def _thinned(path: Sequence[Point], spacing: float) -> list[Point]:
    """A mouse can report a thousand points a second, and each costs time."""
    kept = [path[0]]
    for point in path[1:-1]:
        if dist(point, kept[-1]) >= spacing:
            kept.append(point)
    return [*kept, path[-1]]
