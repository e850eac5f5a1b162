"""Files actors by place, so that the cost of an overlap query does not depend on how many there are."""

from collections import defaultdict
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minegl.kit.actor import Actor

BUCKET = 4  # blocks a side

Span = tuple[int, int, int, int]  # the first and last bucket across, then down


class Neighbours:
    def __init__(self) -> None:
        self.moved: dict[Actor, None] = {}
        """Actors to file again before the next query. Unlike a set, a dict has one order in every run."""
        self._buckets: defaultdict[tuple[int, int], dict[Actor, None]] = defaultdict(dict)
        self._spans: dict[Actor, Span] = {}

    def overlapping(self, x: float, y: float, width: float, height: float) -> list["Actor"]:
        self._refile()
        found: dict[Actor, None] = {}
        for key in _keys(_span(x, y, width, height)):
            for other in self._buckets.get(key, ()):
                if (
                    abs(other.x - x) * 2 < other.width + width
                    and abs(other.y - y) * 2 < other.height + height
                ):
                    found[other] = None
        return list(found)

    def remove(self, actor: "Actor") -> None:
        self.moved.pop(actor, None)
        self._unfile(actor)

    def _refile(self) -> None:
        for actor in self.moved:
            span = _span(actor.x, actor.y, actor.width, actor.height)
            if span != self._spans.get(actor):
                self._unfile(actor)
                self._spans[actor] = span
                for key in _keys(span):
                    self._buckets[key][actor] = None
        self.moved.clear()

    def _unfile(self, actor: "Actor") -> None:
        if span := self._spans.pop(actor, None):
            for key in _keys(span):
                del self._buckets[key][actor]
                if not self._buckets[key]:
                    del self._buckets[key]


def _span(x: float, y: float, width: float, height: float) -> Span:
    left, top = x - width / 2, y - height / 2
    return (
        int(left // BUCKET),
        int((left + width) // BUCKET),
        int(top // BUCKET),
        int((top + height) // BUCKET),
    )


def _keys(span: Span) -> list[tuple[int, int]]:
    left, right, top, bottom = span
    if left == right and top == bottom:
        return [(left, top)]
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
