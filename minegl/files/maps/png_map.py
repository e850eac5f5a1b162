"""Maps as pictures: a pixel a block, in the theme's map colours."""

import json
import re
import warnings
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.errors import BadValue, MineglError
from minegl.files.export.manifest import is_exported
from minegl.files.grids import TooLarge, check_map_size, row_bands
from minegl.files.maps.contents import Contents
from minegl.files.maps.damage import WRONG_CONTENTS
from minegl.files.maps.grid_map import GridMap
from minegl.files.maps.legend import Label, Legend
from minegl.files.notices import listed, notice, wrong_theme
from minegl.files.png import TEXT_KEY, write_png
from minegl.images import open_image, read_image, to_rgba
from minegl.theme.blocks import Grid
from minegl.theme.lookup import built_in_themes
from minegl.theme.theme import Theme, theme_with_walls

CLEAR = 2**24  # This stands for a transparent pixel. The colours, as 0xRRGGBB, are all below it.
PURE_WEIGHTS = {0x000000, 0xFF0000, 0x00FF00, 0x0000FF}  # A blendmap has these where walls do not mix.


class PictureMap(GridMap):
    """minegl's own pictures have a note of their theme: its walls, and the colour of each block."""

    def __init__(self, path: Path, file: BinaryIO, legend: Legend) -> None:
        header = _checked_header(path, file)
        if not legend.entries and is_exported(path, header):
            raise MineglError(
                f"{path} is part of a blendmap export, not a map of blocks; open the export's folder, bring "
                'it in with --blendmap, or say what its colours mean, as in --legend "#000000=air,*=earth"'
            )
        _, noted = _read_note(header)
        self._rgba = np.asarray(read_image(path, lambda _: header))
        self._pixels = pixels = self._rgba.view(">u4")[..., 0] >> 8  # Each pixel as a number, without alpha.
        pixels[self._rgba[..., 3] < 128] = CLEAR
        is_other = np.zeros(CLEAR + 1, bool)
        is_other[pixels] = True

        own, named = _blocks_by_colour(legend.theme), _legend_colours(legend)
        ids = legend.theme.block_ids
        self._exact = own | {colour: ids[name] for colour, name in noted.items() if name in ids} | named
        unnamed = (name for colour, name in noted.items() if is_other[colour] and colour not in named)
        if (lacking := [repr(name) for name in unnamed if name not in ids]) and legend.rest is None:
            raise wrong_theme("block", listed(lacking), path)
        self._note = _note(legend.theme, {colour: name for colour, name in noted.items() if name in ids})
        is_other[[*self._exact, CLEAR]] = False
        others = np.flatnonzero(is_other)

        table = np.zeros(CLEAR + 1, np.uint16)
        table[list(self._exact)] = list(self._exact.values())
        table[others] = _nearest(others, self._exact) if legend.rest is None else legend.rest
        self.contents, self._table = table[pixels], table
        self.extras = ["colours"] if len(others) or named else []
        if len(others) and legend.rest is None:
            y, x = divmod(int(is_other[pixels].argmax()), pixels.shape[1])
            colour, name = f"#{pixels[y, x]:06x}", legend.name_of(self.contents.item(y, x))
            like_weights = PURE_WEIGHTS.issuperset(others[:5].tolist())
            doubt = (
                " looks like a blendmap, which holds walls and goes with --blendmap" if like_weights else ""
            )
            notice(
                f"{path}{doubt}: colours that are no block's became the nearest ({len(others):,} in all), "
                f'such as {colour} at x={x}, y={y}, now {name}; to choose, add --legend "{colour}=air"'
            )

    def spellings(self) -> dict[int, Label]:
        """A colour that the picture already has comes first, and of several the commonest."""
        present, counts = np.unique(self._pixels, return_counts=True)
        colours = np.array([CLEAR, *self._exact, *present[counts.argsort()]])
        return dict(zip(self._table[colours].tolist(), colours.tolist(), strict=True))

    def edited(self, where: NDArray[np.bool_], contents: Contents, spellings: Mapping[int, Label]) -> bytes:
        table = np.zeros((max(spellings) + 1, 4), np.uint8)
        for meaning, colour in spellings.items():
            table[meaning] = 0 if colour == CLEAR else [*int(colour).to_bytes(3), 255]
        rgba = self._rgba.copy()
        rgba[where] = table[contents[where]]
        bands = (rgba[rows] for rows in row_bands(rgba))
        write_png(file := BytesIO(), rgba.shape[1], rgba.shape[0], bands, self._note)
        return file.getvalue()

    @staticmethod
    def write(file: BinaryIO, blocks: Grid, theme: Theme) -> None:
        owners = _blocks_by_colour(theme)
        for block in theme.blocks.values():
            owner = theme.blocks[owners[int.from_bytes(block.colour)]]
            if owner is not block and (blocks == block.id).any():
                raise BadValue(
                    f"{block.name} would come back from a PNG as {owner.name}, which has the same colour; "
                    "give it its own in the theme, or use another format"
                )
        pixels = (theme.map_colours.take(blocks[rows], axis=0) for rows in row_bands(blocks))
        write_png(file, blocks.shape[1], blocks.shape[0], pixels, _note(theme, {}))

    @staticmethod
    def usual_theme(path: Path) -> Theme:
        """A paint program may have dropped the note. Then it is the built-in theme that has most colours."""
        with path.open("rb") as file:
            header = _checked_header(path, file)
            if walls := _read_note(header)[0]:
                return theme_with_walls(walls)
            with open_image(path, lambda _: header):
                found = to_rgba(header).getcolors(256) or []
        colours = {int.from_bytes(np.array(rgba, np.uint8)[:3]) for _, rgba in found}
        themes = [Theme.built_in(), *map(Theme.built_in, built_in_themes())]
        return max(themes, key=lambda theme: len(colours & _blocks_by_colour(theme).keys()))

    @staticmethod
    def may_have_extras(data: bytes) -> bool:
        return False  # Any picture could be read as a map, so one that was not loaded is simply replaced.


def _checked_header(path: Path, file: BinaryIO) -> Image.Image:
    """The picture, with its pixels not yet read."""
    # Pillow's warning about a large picture would only repeat our own limit, which is lower.
    with warnings.catch_warnings(action="ignore"):
        try:
            image = Image.open(file)
        except Image.DecompressionBombError:
            raise TooLarge(path) from None
        except (OSError, ValueError) as error:
            raise MineglError(f"{path} is damaged, or is no picture; save it again as a PNG") from error
    check_map_size(path, *image.size)
    return image


def _note(theme: Theme, noted: dict[int, str]) -> str:
    """`noted` has the colours that the picture already uses, which the theme may have changed since."""
    names = {colour: theme.blocks[block].name for colour, block in _blocks_by_colour(theme).items()} | noted
    colours = {f"{colour:06x}": name for colour, name in names.items()}
    return json.dumps({"walls": [wall.name for wall in theme.walls], "blocks": colours})


def _read_note(image: Image.Image) -> tuple[list[str], dict[int, str]]:
    """The names of the walls, and the name of the block for each colour. A damaged note counts as none."""
    try:
        note = json.loads(image.info[TEXT_KEY].encode("ascii"))
        colours = {int(colour, 16) % CLEAR: str(name) for colour, name in note["blocks"].items()}
        return [str(name) for name in note["walls"]], colours
    except WRONG_CONTENTS:
        return [], {}


def _blocks_by_colour(theme: Theme) -> dict[int, int]:
    """Where blocks share a colour, it goes to the lowest id."""
    return {
        int.from_bytes(block.colour): number for number, block in sorted(theme.blocks.items(), reverse=True)
    }


def _legend_colours(legend: Legend) -> dict[int, int]:
    for label in legend.entries:
        if not re.fullmatch("#[0-9a-f]{6}", str(label)):
            raise BadValue(f'a picture\'s legend names colours, as in "#ffffff=air", not {label!r}')
    return {int(str(label)[1:], 16): block for label, block in legend.entries.items()}


def _nearest(colours: NDArray[np.intp], blocks: dict[int, int]) -> Contents:
    """For each colour, the block whose own is nearest."""
    channels = [(colours >> shift & 255).astype(np.int32) for shift in (16, 8, 0)]
    nearest, least = np.zeros(len(colours), np.uint16), np.full(len(colours), 2**30, np.int32)
    for colour, block in blocks.items():
        distance = sum(
            (ours - theirs) ** 2 for ours, theirs in zip(channels, colour.to_bytes(3), strict=True)
        )
        nearest[distance < least] = block
        least = np.minimum(least, distance)
    return nearest
