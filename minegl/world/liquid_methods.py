"""The methods of `World` that read, pour and move liquids."""

from minegl.errors import BadValue, whole_number
from minegl.theme.blocks import Grid
from minegl.theme.liquids import FULL
from minegl.world.base import BaseWorld
from minegl.world.channels import LEVELS, LIQUIDS
from minegl.world.liquids import pour


class LiquidMethods(BaseWorld):
    def liquid(self, x: int, y: int) -> int:
        """The liquid of one cell, or 0."""
        liquid: int = self._regions.value(LIQUIDS, whole_number(x), whole_number(y))
        return liquid

    def level(self, x: int, y: int) -> int:
        """How full of liquid one cell is, from 0 to 255."""
        level: int = self._regions.value(LEVELS, whole_number(x), whole_number(y))
        return level

    def liquids(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] liquid ids, with 0 for none."""
        return self._regions.cells(self._area(x, y, width, height), [LIQUIDS]).liquids

    def levels(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> Grid:
        """[y, x] amounts of liquid, from 0 to 255."""
        return self._regions.cells(self._area(x, y, width, height), [LEVELS]).levels

    def pour(
        self, x: int, y: int, width: int, height: int, liquid: int | str | None, level: int = FULL
    ) -> None:
        """Fill the open cells of a rectangle with a liquid, by id or name, to a level. None drains."""
        if not 0 <= whole_number(level) <= FULL:
            raise BadValue(f"a level must be from 0 to {FULL}, which is a full cell, not {level}")
        area = self._clipped(x, y, width, height)
        pour(self._regions, area, self._theme.liquid_id(liquid), level, self._theme)

    def flow(self, x: int = 0, y: int = 0, width: int | None = None, height: int | None = None) -> bool:
        """Move the liquids of a rectangle by one step, with its edges as walls. Returns whether any moved."""
        area = self._area(x, y, width, height) & self.bounds
        return self.has_liquid and self._flow.step(area, self._theme)
