"""Remembers the cells that the miner has seen, and pictures those around him."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from minegl import Block, Rect
from minegl.kit import Stage, panel_image

SQUARE = 32  # Cells are remembered in squares with this side.
ACROSS, DOWN = 53, 37  # The cells that are shown. Both are odd, so that the miner is in the middle.
RIM = 4  # Pixels.
REFRESH_TICKS = 10  # The picture follows the miner and the edits no more often than this.
UNSEEN, TUNNEL, SKY = (18, 13, 18, 215), (46, 36, 42, 255), (132, 176, 222, 255)
OUTLINE = 236, 214, 176
# An enlarged mask fades from 255 to 0 across its border. This table turns that slope into a line.
BORDER = np.interp(np.arange(256), (60, 115, 145, 210), (0, 170, 170, 0)).astype(int).tolist()
MARKER = ((255, 255, 255, 255), 1.6), ((226, 52, 36, 255), 1.05)  # Discs, each with its radius in cells.


class Minimap:
    def __init__(self, stage: Stage, memory: dict[str, str]) -> None:
        """`memory` is kept up to date, in the form that a save holds."""
        self._stage, self._memory = stage, memory
        self.centre: tuple[int, int] | None = None
        """The miner's cell."""
        self._changes: object = None
        self._due = 0
        self._latest: tuple[object, Image.Image] | None = None

    def reveal(self, x: int, y: int, radius: int) -> None:
        sight = Rect(x, y, 1, 1).grown(radius)
        disc = np.hypot(*np.ogrid[-radius : radius + 1, -radius : radius + 1]) <= radius + 0.4
        for part in sight.tiles(SQUARE, SQUARE):
            square = part.aligned(SQUARE)
            bits = self._recall(square)
            bits[part.within(square)] |= disc[part.within(sight)]
            self._memory[_key(square)] = np.packbits(bits).tobytes().hex()

    def seen(self, area: Rect) -> NDArray[np.bool_]:
        seen = np.empty((area.height, area.width), bool)
        for part in area.tiles(SQUARE, SQUARE):
            square = part.aligned(SQUARE)
            seen[part.within(area)] = self._recall(square)[part.within(square)]
        return seen

    def image(self, zoom: int) -> Image.Image:
        """The map in its frame, at `zoom` pixels a cell. It is the same object until it changes."""
        world = self._stage.world
        if self._stage.ticks >= self._due and self._changes != (self.centre, world.revision):
            self._changes, self._due = (self.centre, world.revision), self._stage.ticks + REFRESH_TICKS
        wanted = self._changes, world, world.theme, zoom
        if not self._latest or self._latest[0] != wanted:
            self._latest = wanted, self._paint(zoom)
        return self._latest[1]

    def _paint(self, zoom: int) -> Image.Image:
        world, (x, y) = self._stage.world, self.centre or (0, 0)
        area = Rect(x - ACROSS // 2, y - DOWN // 2, ACROSS, DOWN)
        blocks = world.blocks(*area)
        palette = world.theme.map_colours.copy()
        palette[Block.AIR] = TUNNEL
        colours = palette.take(blocks, axis=0)
        if world.has_liquid:
            liquids = world.liquids(*area)
            for liquid in world.theme.liquids.values():
                colours[liquids == liquid.id] = (*liquid.colour, 255)
        sky = slice(max(world.ground - area.y, 0))
        colours[sky][blocks[sky] == Block.AIR] = SKY
        chart = _enlarged(colours[..., :3], zoom)
        chart.paste(OUTLINE, mask=_mask(world.theme.solid[blocks], zoom).point(BORDER))

        picture = panel_image(chart.width + 2 * RIM, chart.height + 2 * RIM, RIM + 1).copy()
        picture.paste(UNSEEN, (RIM, RIM, RIM + chart.width, RIM + chart.height))
        picture.paste(chart, (RIM, RIM), _mask(self.seen(area), zoom, blur=1.2))
        for colour, radius in MARKER:
            disc = _disc(radius * zoom, zoom)
            picture.paste(
                colour, ((picture.width - disc.width) // 2, (picture.height - disc.height) // 2), disc
            )
        return picture

    def _recall(self, square: Rect) -> NDArray[np.bool_]:
        packed = bytes.fromhex(self._memory.get(_key(square), "00"))  # Missing bits unpack as zeros.
        bits = np.unpackbits(np.frombuffer(packed, np.uint8), count=SQUARE**2)
        return bits.reshape(SQUARE, SQUARE).view(bool)


def _enlarged(cells: NDArray[np.uint8], zoom: int) -> Image.Image:
    """The cells at `zoom` pixels each, blended so that corners come out round."""
    image = Image.fromarray(cells)
    return image.resize((image.width * zoom, image.height * zoom), Image.Resampling.BICUBIC)


def _mask(cells: NDArray[np.bool_], zoom: int, blur: float = 0.25) -> Image.Image:
    """`blur` is in cells, and smooths the steps out of a slanting edge. One pixel a cell has no steps."""
    return _enlarged(cells.astype(np.uint8) * 255, zoom).filter(ImageFilter.GaussianBlur(blur * (zoom - 1)))


def _disc(radius: float, zoom: int) -> Image.Image:
    """A mask with a smooth edge, five cells wide."""
    offsets = np.arange(5 * zoom) - (5 * zoom - 1) / 2
    cover = np.clip(radius + 0.5 - np.hypot(offsets, offsets[:, None]), 0, 1)
    return Image.fromarray((255 * cover).astype(np.uint8))


def _key(square: Rect) -> str:
    return f"{square.x},{square.y}"
