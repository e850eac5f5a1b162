"""The default generator. Saves depend on every number here, so a change needs a new version."""

from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.generators.randomness import chance_at, field
from minegl.generators.registry import BuiltInGenerator
from minegl.generators.seeds import subseed
from minegl.kernel import kernel
from minegl.rect import Rect
from minegl.theme.blocks import Block, Grid, Wall
from minegl.threads import Pool

AIR, EARTH, STONE, GOLD, OBSIDIAN, MYSTERY = range(Block.MYSTERY + 1)

THREAD_CELLS = 2**18  # cells that one thread carves at a time
STEP = 4  # blocks between the samples of a noise field; cells between them are interpolated
# The noise fields, each with the blocks across and down that make one unit of noise.
FIELDS = {
    "bodies": (21.0, 15.0),
    "strata": (64.0, 7.5),
    "detail": (5.3, 5.3),
    "tunnels": (23.0, 14.0),
    "chambers": (18.0, 11.0),
    "veins": (9.5, 9.5),
    "lodes": (10.0, 10.0),
    "openness": (110.0, 60.0),
    "layering": (170.0, 90.0),
}
# The map is divided into plots, each with at most one obsidian pocket, and into others for mystery blocks.
POCKET_WIDTH, POCKET_HEIGHT = 21, 16
PRIZE_PLOT = 14


@dataclass(frozen=True)
class Mine(BuiltInGenerator):
    """Earth over stone, with caves, gold veins, obsidian pockets and mystery blocks."""

    ids: ClassVar[Mapping[str, Mapping[str, int]]] = {
        "blocks": {"earth": EARTH, "stone": STONE, "gold": GOLD, "obsidian": OBSIDIAN, "mystery": MYSTERY},
        "walls": {"earth": Wall.EARTH, "stone": Wall.STONE, "gold": Wall.GOLD, "obsidian": Wall.OBSIDIAN},
    }

    gold: float = 1.0
    """How much gold, from 0 (none) to 4."""
    caves: float = 1.0
    """How much air, from 0 (none) to 4."""
    borders: bool = True
    """Whether the sides and floor are obsidian."""

    def __post_init__(self) -> None:
        for name in ("gold", "caves"):
            amount = getattr(self, name)
            if not (isinstance(amount, Real) and 0 <= float(amount) <= 4):
                raise BadValue(f"{name} must be a number from 0 to 4 (1 is usual), not {amount!r}")
            object.__setattr__(self, name, float(amount))
        if self.borders not in (True, False):
            raise BadValue(f"borders must be True or False, not {self.borders!r}")
        object.__setattr__(self, "borders", bool(self.borders))

    def carve(self, seed: int, area: Rect, bounds: Rect) -> tuple[Grid, Grid]:
        """The blocks and walls of `area`, in a world that covers `bounds`."""
        blocks, walls = np.empty((2, area.height, area.width), np.uint8)

        def carve_band(band: Rect) -> None:
            xs = np.arange(band.x // STEP, (band.right - 1) // STEP + 2) * float(STEP)
            ys = np.arange(band.y // STEP, (band.bottom - 1) // STEP + 2) * float(STEP)
            fields = np.dstack(
                [field(seed, name, xs / across, ys / down) for name, (across, down) in FIELDS.items()]
            )
            rows, plots = band.within(area)[0], subseed(seed, "plots")
            grids = fields, np.empty_like(fields[0]), blocks[rows], walls[rows]
            _carve(plots, band.x, band.y, bounds.width, self.gold, self.caves, *grids)

        if area.area <= THREAD_CELLS:
            carve_band(area)
        else:
            bands = area.tiles(bounds.width, max(THREAD_CELLS // area.width // STEP, 4) * STEP)
            with Pool() as pool:
                list(pool.map(carve_band, bands))
        if self.borders and bounds.width > 2:
            inside = Rect(1, 0, bounds.width - 2, max(bounds.height - 1, 1))
            for border in area.without(inside):
                blocks[border.within(area)], walls[border.within(area)] = OBSIDIAN, Wall.OBSIDIAN
        return blocks, walls


@kernel
def _carve(
    seed: int, left: int, top: int, world_width: int, gold: float, caves: float,
    fields: NDArray[np.float64], row: NDArray[np.float64], blocks: Grid, walls: Grid,
) -> None:  # fmt: skip
    """Fill `blocks` and `walls`, from (left, top). `fields` is [y, x, field], a sample every STEP.

    `row` is room to work in, as large as one row of `fields`.
    """
    for j in range(blocks.shape[0]):
        y = top + j
        # Interpolate the fields down to this row. Each cell then interpolates across.
        above, down = y // STEP - top // STEP, y % STEP / STEP
        for i in range(row.shape[0]):
            for k in range(row.shape[1]):
                row[i, k] = fields[above, i, k] + (fields[above + 1, i, k] - fields[above, i, k]) * down
        depth = y / (y + 48.0)  # 0 at the ground, and nearly 1 far below it
        roof = (y - 2) / 8 if y < 10 else 1.0  # caves close up towards the ground

        pocket_plot, prize_plot = -1, -1
        pocket_x = pocket_y = pocket_size = 0.0
        prize_x = -1
        for i in range(blocks.shape[1]):
            x = left + i
            at, across = x // STEP - left // STEP, x % STEP / STEP
            bodies, strata = _between(row, at, 0, across), _between(row, at, 1, across)
            detail, tunnels = _between(row, at, 2, across), _between(row, at, 3, across)
            chambers, veins = _between(row, at, 4, across), _between(row, at, 5, across)
            lodes, openness = _between(row, at, 6, across), _between(row, at, 7, across)
            layering = _between(row, at, 8, across)

            # Earth or stone, with veins of gold. Where layering is high, stone lies in beds, not boulders.
            beds = 0.35 + 1.0 * layering
            hardness = bodies * (1 - beds) + strata * beds + 0.2 * detail
            rock = STONE if hardness > 0.72 - 1.12 * depth + 0.22 * layering * depth * depth else EARTH
            vein = gold * (0.075 + 0.04 * depth)
            if y > 2 and abs(veins) < vein and abs(veins) < gold * (lodes - 0.25 + 0.13 * depth):
                rock = GOLD

            # Obsidian: each plot draws the place and size of its pocket, a ragged ellipse.
            if x // POCKET_WIDTH != pocket_plot:
                pocket_plot, plot_row = x // POCKET_WIDTH, y // POCKET_HEIGHT
                pocket_x = (pocket_plot + 0.33 + 0.34 * chance_at(seed, pocket_plot, plot_row)) * POCKET_WIDTH
                pocket_y = plot_row + 0.36 + 0.28 * chance_at(seed ^ 1, pocket_plot, plot_row)
                pocket_y *= POCKET_HEIGHT
                pocket_size = chance_at(seed ^ 2, pocket_plot, plot_row) - 0.55 - 1.2 / (plot_row + 1)
                if plot_row > 2 and (pocket_plot + plot_row) % 5 == 0:
                    pocket_size = 0.15 + 0.3 * chance_at(seed ^ 2, pocket_plot, plot_row)
            dx, dy = (x - pocket_x) / 7.5 + 0.6 * veins, (y - pocket_y) / 5.5 + 0.6 * detail
            # The edges of the plots and of the map stay diggable, so no pocket can seal the way down.
            lane = x % POCKET_WIDTH == 0 or y % POCKET_HEIGHT == 0 or x < 2 or x >= world_width - 2
            in_pocket = pocket_size > 0.1 and dx * dx + dy * dy < pocket_size * (1 - 1.6 * layering * depth)
            if in_pocket and not lane:
                rock = OBSIDIAN

            # Caves. Where openness is high, there are fewer tunnels and more chambers.
            block = rock
            bore = roof * (0.07 - 0.09 * openness + 0.04 * detail)
            tunnel = bore > 0.05 and abs(tunnels) < bore * caves  # a thinner one would be a row of holes
            chamber = chambers + 0.22 * detail + 0.36 * openness > 1.1 - 0.85 * roof * caves / (caves + 0.4)
            if caves > 0 and roof > 0 and (tunnel or chamber):
                block = OBSIDIAN if rock == OBSIDIAN else AIR

            # Mystery blocks: each plot draws one spot, which more often than not misses the plot.
            if x // PRIZE_PLOT != prize_plot:
                prize_plot, prize_x = x // PRIZE_PLOT, -1
                spot = int(chance_at(seed ^ 3, prize_plot, y // PRIZE_PLOT) * 2.2 * PRIZE_PLOT * PRIZE_PLOT)
                if spot // PRIZE_PLOT == y % PRIZE_PLOT and y > 2:
                    prize_x = prize_plot * PRIZE_PLOT + spot % PRIZE_PLOT
            if x == prize_x and (block == EARTH or block == STONE):  # noqa: SIM109
                block, rock = MYSTERY, EARTH

            blocks[j, i], walls[j, i] = block, rock - 1  # a rock's wall has the id before its own


@kernel
def _between(row: NDArray[np.float64], at: int, k: int, share: float) -> float:
    """Field `k`, at `share` of the way from sample `at` to the next."""
    return float(row[at, k] + (row[at + 1, k] - row[at, k]) * share)
