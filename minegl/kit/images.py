"""Images by name or from files, and animations of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from os import PathLike, fspath
from typing import Self, TypeAlias

from PIL import Image

from minegl.assets import TEXTURES
from minegl.errors import BadValue
from minegl.images import read_image
from minegl.kit.lookup import find_file

Source: TypeAlias = Image.Image | str | PathLike[str]
"""A Pillow image, a built-in sprite's name, or a file."""


def load_image(source: Source) -> Image.Image:
    """A file is read once and then shared, so copy the result before you draw on it."""
    return source if isinstance(source, Image.Image) else _read(fspath(source))


@dataclass(frozen=True)
class Animation:
    frames: Sequence[Source]
    fps: float = 12.0
    loop: bool = True
    """If false, the last frame stays."""

    def __post_init__(self) -> None:
        if not self.frames:
            raise BadValue("an animation needs at least one frame")
        object.__setattr__(self, "frames", tuple(map(load_image, self.frames)))

    @classmethod
    def from_strip(
        cls, source: Source, count: int | None = None, fps: float = 12.0, loop: bool = True
    ) -> Self:
        """From one image with `count` frames side by side. By default they are square."""
        strip = load_image(source)
        count = max(strip.width // strip.height, 1) if count is None else count
        if count < 1 or strip.width % count:
            raise BadValue(f"a strip {strip.width} pixels wide does not divide into {count} frames")
        width = strip.width // count
        return cls(
            [strip.crop((x, 0, x + width, strip.height)) for x in range(0, strip.width, width)], fps, loop
        )

    def at(self, seconds: float) -> Image.Image:
        frame, count = int(seconds * self.fps), len(self.frames)
        return load_image(self.frames[frame % count if self.loop else min(frame, count - 1)])


@cache
def _read(name: str) -> Image.Image:
    return read_image(find_file(name, "image", TEXTURES / "sprites"))
