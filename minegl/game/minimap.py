"""Remembers the cells that the miner has seen, and pictures those around him."""

from math import dist

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minegl import Rect
from minegl.kit import Stage, panel_image

SEEN = "seen_by_miner"  # This channel of the world is 255 where he has seen a cell, and 0 elsewhere.
ACROSS, DOWN = 49, 37  # The cells that are shown. Both are odd, so that the miner is in the middle.
RIM = 4  # Pixels.
REFRESH_TICKS = 10  # The picture follows the miner and the edits no more often than this.
UNSEEN, TUNNEL, SKY = (18, 13, 18, 215), (232, 216, 186), (132, 176, 222)
ROCK_SHADE = 0.62  # Rock that is worth nothing is darkened by this factor, so that the rest stands out.
WORTH_SEEING = "gold", "crystal", "mystery", "magma"
SHARPEN = (
    np.interp(np.arange(256), (85, 165), (0, 255)).astype(int).tolist()
)  # It makes a blurred edge crisp.


class Minimap:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.centre = 0, 0
        """The cell in the middle of the picture."""
        self._revision = self._due = -1
        self._latest: tuple[object, Image.Image] | None = None
        stage.world.add_channel(SEEN, "uint8")

    def reveal(self, x: int, y: int, radius: int) -> None:
        disc = np.hypot(*np.ogrid[-radius : radius + 1, -radius : radius + 1]) <= radius + 0.4
        self._mark(x - radius, y - radius, disc)

    def take_over(self, squares: dict[str, str]) -> None:
        """Move the map of a game from before 0.3 out of its `Progress.seen`, and into the world."""
        while squares:
            corner, bits = squares.popitem()
            x, y = map(int, corner.split(","))
            self._mark(x, y, np.unpackbits(np.frombuffer(bytes.fromhex(bits), np.uint8)).reshape(32, 32) > 0)

    def _mark(self, x: int, y: int, cells: NDArray[np.bool_]) -> None:
        """Add the true cells of a grid, whose top left is here, to those that have been seen."""
        world = self._stage.world
        seen = world.values(SEEN, x, y, cells.shape[1], cells.shape[0])
        if not seen[cells].all():
            world.set_values(SEEN, x, y, np.where(cells, 255, seen))

    def image(self, cell: tuple[int, int], zoom: int) -> Image.Image:
        """The framed map round a cell, at `zoom` pixels a cell. It is the same object until it changes."""
        world = self._stage.world
        if self._stage.ticks >= self._due or dist(cell, self.centre) > REFRESH_TICKS:
            self.centre, self._revision, self._due = cell, world.revision, self._stage.ticks + REFRESH_TICKS
        wanted = self.centre, self._revision, world, world.theme, zoom
        if not self._latest or self._latest[0] != wanted:
            self._latest = wanted, self._paint(zoom)
        return self._latest[1]

    def _paint(self, zoom: int) -> Image.Image:
        world, (x, y) = self._stage.world, self.centre
        area = Rect(x - ACROSS // 2, y - DOWN // 2, ACROSS, DOWN)
        blocks, seen = world.blocks(*area), world.values(SEEN, *area) > 0
        theme, sky = world.theme, slice(max(world.ground - area.y, 0))
        rock = (theme.map_colours[:, :3] * ROCK_SHADE).astype(np.uint8)
        bright = [theme.block_ids[name] for name in WORTH_SEEING if name in theme.block_ids]
        rock[bright] = theme.map_colours[bright, :3]
        caves, liquids = np.full((DOWN, ACROSS, 3), TUNNEL, np.uint8), world.liquids(*area)
        caves[sky], seen[sky] = SKY, True
        for liquid in theme.liquids.values():
            caves[liquids == liquid.id] = liquid.colour
        chart = _enlarged(rock[blocks], zoom)
        chart.paste(_enlarged(caves, zoom), mask=_mask(~theme.solid[blocks], zoom).point(SHARPEN))

        picture = panel_image(chart.width + 2 * RIM, chart.height + 2 * RIM, RIM + 1).copy()
        picture.paste(UNSEEN, (RIM, RIM, RIM + chart.width, RIM + chart.height))
        picture.paste(chart, (RIM, RIM), _mask(seen, zoom, blur=1.2))
        return picture


def _enlarged(cells: NDArray[np.uint8], zoom: int) -> Image.Image:
    """The cells at `zoom` pixels each, blended so that corners come out round."""
    image = Image.fromarray(cells)
    return image.resize((image.width * zoom, image.height * zoom), Image.Resampling.BICUBIC)


def _mask(cells: NDArray[np.bool_], zoom: int, blur: float = 0.45) -> Image.Image:
    """`blur` is in cells, and smooths the steps out of a slanting edge. One pixel a cell has no steps."""
    return _enlarged(cells.astype(np.uint8) * 255, zoom).filter(ImageFilter.GaussianBlur(blur * (zoom - 1)))
