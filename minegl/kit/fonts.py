"""Typefaces: any TTF or OTF file, and a default that covers Latin, Greek and Cyrillic."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import TypeAlias

from PIL import ImageFont

from minegl.errors import MineglError
from minegl.kit.lookup import existing_file

Font: TypeAlias = str | Path | None
"""A TTF or OTF file, or None for the default."""

DEFAULT_FILE = files("fontpkg_comfortaa") / "files" / "Comfortaa[wght].ttf"
DEFAULT_WEIGHT = 700


@lru_cache(maxsize=64)
def load_font(font: Font, size: int) -> ImageFont.FreeTypeFont:
    if font is None:
        face = ImageFont.truetype(BytesIO(DEFAULT_FILE.read_bytes()), size)
        face.set_variation_by_axes([DEFAULT_WEIGHT])
        return face
    path = existing_file(Path(font), "font")
    try:
        return ImageFont.FreeTypeFont(path, size)
    except OSError as error:
        raise MineglError(f"{path} cannot be read as a font; use a TTF or OTF file") from error
