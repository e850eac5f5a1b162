"""`world.data`: anything fit for JSON, in the few cells that need it.

A cell stores its value as JSON text in the channel "data", which is saved, copied and sent like any other.
Reading it gives lists and dictionaries that store the text again whenever they are changed.
"""

import json
from collections.abc import Callable, Iterator, MutableMapping
from operator import index
from typing import Any, TypeAlias
from weakref import WeakValueDictionary

import numpy as np

from minegl.errors import BadValue
from minegl.world.channels import DATA
from minegl.world.json_values import cell_text
from minegl.world.regions import Regions

Cell: TypeAlias = tuple[int, int]


class CellData(MutableMapping[Cell, Any]):
    """A mapping from (x, y) to a value. The value goes when the cell's block changes."""

    def __init__(self, regions: Regions, in_source: bool) -> None:
        """`in_source` says whether cells may have data that no edit put there."""
        self._regions, self._in_source = regions, in_source
        # While a caller holds a cell's value, reading the cell gives that same value, as a dictionary would.
        self._held: WeakValueDictionary[Cell, _Holder] = WeakValueDictionary()

    def __getitem__(self, key: Cell) -> Any:
        cell = _cell(key)
        if not (text := self._regions.value(DATA, *cell)):
            raise KeyError(key)
        holder = self._held.get(cell)
        if holder is None or holder.text != text:
            holder = self._held[cell] = _Holder(self._regions, cell, text)
        return holder.value

    def __setitem__(self, key: Cell, value: Any) -> None:
        self._regions.set_cell(*_cell(key), {DATA: cell_text(value)})

    def __delitem__(self, key: Cell) -> None:
        if key not in self:
            raise KeyError(key)
        self._regions.set_cell(*_cell(key), {DATA: DATA.empty})

    def __contains__(self, key: object) -> bool:
        return bool(self._regions.value(DATA, *_cell(key)))

    def __iter__(self) -> Iterator[Cell]:
        for area, grid in self._regions.grids(DATA, everywhere=self._in_source):
            for y, x in np.argwhere(grid).tolist():
                yield area.x + x, area.y + y

    def __len__(self) -> int:
        return sum(
            int(np.count_nonzero(grid)) for _, grid in self._regions.grids(DATA, everywhere=self._in_source)
        )

    def __repr__(self) -> str:
        return repr(dict(self))

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle of a world leaves out the values that callers hold."""
        return CellData, (self._regions, self._in_source)

    def setdefault(self, key: Cell, default: Any = None) -> Any:
        if key not in self:
            self[key] = default
        return self[key]

    def clear(self) -> None:
        for key in list(self):
            del self[key]


def _cell(key: Any) -> Cell:
    try:
        x, y = key
        return index(x), index(y)
    except (TypeError, ValueError):
        raise BadValue(f"world.data is indexed by a cell's whole x and y, not by {key!r:.40}") from None


class _Holder:
    """One cell's value while a caller has it."""

    def __init__(self, regions: Regions, cell: Cell, text: bytes) -> None:
        self._regions, self._cell, self.text = regions, cell, text
        self.value = self.watched(json.loads(text))

    def watched(self, value: Any) -> Any:
        """The value, with lists and dictionaries that tell this holder when they change."""
        made: _WatchedDict | _WatchedList
        if getattr(value, "holder", None) is self:
            return value
        if isinstance(value, dict):
            made = _WatchedDict((key, self.watched(child)) for key, child in value.items())
        elif isinstance(value, list | tuple):
            made = _WatchedList(self.watched(child) for child in value)
        else:
            return value
        made.holder = self
        return made

    def store(self) -> None:
        """Write the value to its cell, unless the cell has since been emptied or given another."""
        text = cell_text(self.value)
        if self._regions.value(DATA, *self._cell) == self.text:
            self._regions.set_cell(*self._cell, {DATA: text})
            self.text = text


def _storing(kind: Any, name: str) -> Callable[..., Any]:
    """A method of `list` or `dict` that also stores the change. One that cannot be stored is undone."""

    def method(self: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if self.holder is None:  # Code such as `dataclasses.asdict` makes copies of the same class.
            return getattr(kind, name)(self, *arguments, **keywords)
        before = kind.copy(self)
        try:
            result = getattr(kind, name)(self, *arguments, **keywords)
            self.holder.store()
        except Exception:
            kind.clear(self)
            kind.__init__(self, before)
            raise
        for key in list(self) if kind is dict else range(len(self)):
            kind.__setitem__(self, key, self.holder.watched(self[key]))
        return self[arguments[0]] if name == "setdefault" else result

    return method


class _WatchedDict(dict[Any, Any]):
    holder: _Holder | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)  # A copy or a pickle is a plain dictionary.


class _WatchedList(list[Any]):
    holder: _Holder | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


for _name in ("__setitem__", "__delitem__", "clear", "pop", "__ior__", "popitem", "setdefault", "update"):
    setattr(_WatchedDict, _name, _storing(dict, _name))
for _name in ("__setitem__", "__delitem__", "clear", "pop", "__iadd__", "__imul__"):
    setattr(_WatchedList, _name, _storing(list, _name))
for _name in ("append", "extend", "insert", "remove", "reverse", "sort"):
    setattr(_WatchedList, _name, _storing(list, _name))
