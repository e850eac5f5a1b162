"""The methods of `World` for a game's own channels and data."""

from functools import cached_property
from typing import Any

from numpy.typing import ArrayLike, DTypeLike

from minegl.errors import BadValue, whole_number
from minegl.world.base import BaseWorld
from minegl.world.cell_data import CellData
from minegl.world.channels import BUILT_IN, DATA, Channel, Values, declare_channel, declared


class DataMethods(BaseWorld):
    def add_channel(
        self, name: str, dtype: DTypeLike = "uint8", default: float = 0, with_block: bool = False
    ) -> None:
        """Give every cell a number of your own, of the type uint8, uint16, int32 or float32.

        With `with_block`, a cell goes back to the default when its block changes. Adding a channel that the
        world already has changes nothing.
        """
        if self._regions.add_channels([declare_channel(name, dtype, default, with_block)]):
            self._regions.record.begin_edit()

    @property
    def own_channels(self) -> list[str]:
        """The names of the channels that have been added, in order."""
        return [channel.name for channel in declared(self.channels)]

    def value(self, name: str, x: int, y: int) -> Any:
        """One cell's number in a channel. Outside the map it is the channel's default."""
        return self._regions.value(self._own_channel(name), whole_number(x), whole_number(y))

    def set_value(self, name: str, x: int, y: int, value: float) -> None:
        """Set one cell's number in a channel."""
        channel = self._own_channel(name)
        self._regions.set_cell(whole_number(x), whole_number(y), {channel: channel.checked_value(value)})

    def values(
        self, name: str, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None
    ) -> Values:
        """[y, x] numbers of a channel, in the channel's type."""
        channel = self._own_channel(name)
        return self._regions.cells(self._area(x, y, width, height), [channel]).grid(channel)

    def set_values(self, name: str, x: int, y: int, grid: ArrayLike) -> None:
        """Place a [y, x] grid of numbers with its top left cell at (x, y), clipped to the map."""
        channel = self._own_channel(name)
        area, values = self._placed(channel, x, y, grid)
        self._regions.write(area, {channel: values})

    @cached_property
    def data(self) -> CellData:
        """Anything fit for JSON, by (x, y). A cell's value goes when its block changes."""
        return CellData(self._regions, DATA.name in self.source.channel_names)

    def _own_channel(self, name: str) -> Channel:
        if name in BUILT_IN:
            raise BadValue(f"{name!r} is a built-in channel, which has methods of its own")
        return self.channel(name)
