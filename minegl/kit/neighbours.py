"""A spatial hash of bodies, so that the cost of an overlap query depends only on how many are near."""

from collections import defaultdict
from math import floor
from typing import TypeAlias

from minegl.kit.body import Body

BUCKET = 3  # The side of a bucket, in blocks.
MOST_BUCKETS = 1024  # A box that spans more is compared with every body, without the buckets.

Key: TypeAlias = tuple[int, int]
Bodies: TypeAlias = dict[Body, None]
"""A set of bodies. Unlike a set, a dict has the same order in every run, which replays need."""


class Neighbours:
    def __init__(self) -> None:
        self.moved: Bodies = {}
        """The bodies whose buckets must be updated before the next query."""
        self._buckets: defaultdict[Key, Bodies] = defaultdict(dict)
        self._keys: dict[Body, list[Key]] = {}
        self._huge: Bodies = {}

    def overlapping(self, x: float, y: float, width: float, height: float) -> list[Body]:
        self._update()
        keys = _keys_under(x, y, width, height)
        found: Bodies = {}
        # A huge box has no keys, and is compared with every body.
        groups = (self._huge, *map(self._buckets.get, keys)) if keys else (self._keys,)
        for group in groups:
            for other in group or ():
                if (
                    abs(other.x - x) * 2 < other.width + width
                    and abs(other.y - y) * 2 < other.height + height
                ):
                    found[other] = None
        return list(found)

    def remove(self, body: Body) -> None:
        self.moved.pop(body, None)
        self._take_out(body)

    def _update(self) -> None:
        for body in self.moved:
            keys = _keys_under(body.x, body.y, body.width, body.height)
            if keys != self._keys.get(body):
                self._take_out(body)
                self._keys[body] = keys
                for key in keys:
                    self._buckets[key][body] = None
                if not keys:
                    self._huge[body] = None
        self.moved.clear()

    def _take_out(self, body: Body) -> None:
        self._huge.pop(body, None)
        for key in self._keys.pop(body, ()):
            del self._buckets[key][body]
            if not self._buckets[key]:
                del self._buckets[key]


def _keys_under(x: float, y: float, width: float, height: float) -> list[Key]:
    """The buckets that a box touches, or none if they would be too many."""
    left, right = floor((x - width / 2) / BUCKET), floor((x + width / 2) / BUCKET)
    top, bottom = floor((y - height / 2) / BUCKET), floor((y + height / 2) / BUCKET)
    if left == right and top == bottom:
        return [(left, top)]
    if (right - left + 1) * (bottom - top + 1) > MOST_BUCKETS:
        return []
    return [(column, row) for row in range(top, bottom + 1) for column in range(left, right + 1)]
