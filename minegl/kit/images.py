"""Images by name or from files, and animations of them."""

from bisect import bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import accumulate
from os import PathLike, fspath
from typing import NamedTuple, Self, TypeAlias

from PIL import Image, ImageOps

from minegl.assets import TEXTURES
from minegl.errors import BadValue
from minegl.images import open_image, read_image, sheet_boxes, to_rgba
from minegl.kit.lookup import find_file
from minegl.limits import check_area, check_numbers

Source: TypeAlias = Image.Image | str | PathLike[str]
"""A Pillow image, a built-in sprite's name, or a file."""

DEFAULT_FPS = 12.0
ANIMATED_FORMATS = ("GIF", "PNG", "WEBP", "AVIF")  # In other formats, further images are pages or layers.
UNTIMED_FRAME = 0.1  # Seconds for a frame whose file gives it no time, as in a web browser.
ROUNDING = 1e-9  # Seconds by which a frame may start early, since sums of times are not exact.


class _Frame(NamedTuple):
    image: Image.Image
    seconds: float = 1 / DEFAULT_FPS


class Animation:
    def __init__(
        self, frames: Source | Iterable[Source], fps: float | None = None, loop: bool = True
    ) -> None:
        """`frames` is a list of sources, or just one. An animated file gives all of its frames.

        Without `fps`, those frames keep their own timing, and still images are shown 12 a second.
        """
        check_numbers("an animation's fps", fps or 0)
        sources = [frames] if isinstance(frames, Image.Image | str | PathLike) else frames
        timed = [frame for source in sources for frame in _frames_of(source)]
        if not timed:
            raise BadValue("an animation needs at least one frame")
        self.frames = tuple(frame.image for frame in timed)
        self.loop = loop
        """If false, the last frame stays."""
        durations = [frame.seconds for frame in timed]
        self.fps = round(len(timed) / sum(durations), 12) if fps is None else fps
        """The average, if the frames differ in length."""
        # When each frame ends, in units of the average frame.
        lengths = [seconds * self.fps if fps is None else 1 for seconds in durations]
        self._ends = list(accumulate(lengths))

    @classmethod
    def from_strip(
        cls,
        source: Source,
        count: int | None = None,
        fps: float | None = None,
        loop: bool = True,
        *,
        margin: int = 0,
        gap: int = 0,
    ) -> Self:
        """From one image with `count` frames side by side. By default they are square.

        The strip has `margin` pixels all round it, and `gap` pixels between frames.
        """
        strip, *later = (frame.image for frame in _frames_of(source))
        if later:
            if count not in (None, len(later) + 1):
                raise BadValue(f"this image is an animation of {len(later) + 1} frames; leave the count out")
            return cls(source, fps, loop)
        if count is None:
            width, height = (max(side - 2 * margin + gap, 1) for side in strip.size)
            count = max(width // height, 1)
        boxes = sheet_boxes("the strip", strip.size, (count, "frames"), (1, "row"), margin, gap)
        return cls([strip.crop(box) for box in boxes], fps, loop)

    def at(self, seconds: float) -> Image.Image:
        """The frame that shows this long after the start."""
        check_numbers("an animation's time", seconds)
        position = (seconds + ROUNDING) * self.fps
        if self.loop:
            position %= len(self.frames)
        return self.frames[min(bisect_right(self._ends, position), len(self.frames) - 1)]


def load_image(source: Source) -> Image.Image:
    """A file is read once and then shared, so copy the result before you draw on it."""
    return source if isinstance(source, Image.Image) else _read_frames(fspath(source))[0].image


def image_at(source: Source | Animation, seconds: float) -> Image.Image:
    """The frame that an animation or an animated file has reached. A still image is always the same."""
    if isinstance(source, Image.Image):
        return source
    animation = source if isinstance(source, Animation) else _animation_of(fspath(source))
    return animation.at(seconds)


@cache
def _animation_of(name: str) -> Animation:
    return Animation(name)


def _frames_of(source: Source) -> list[_Frame]:
    if not isinstance(source, Image.Image):
        return _read_frames(fspath(source))
    return _decode_frames(source) if _is_animated(source) else [_Frame(source)]


@cache
def _read_frames(name: str) -> list[_Frame]:
    path = find_file(name, "image", TEXTURES / "sprites")
    with open_image(path) as file:
        return _decode_frames(file) if _is_animated(file) else [_Frame(read_image(path))]


def _is_animated(image: Image.Image) -> bool:
    return image.format in ANIMATED_FORMATS and getattr(image, "is_animated", False)


def _decode_frames(file: Image.Image) -> list[_Frame]:
    count, start = getattr(file, "n_frames", 1), file.tell()
    check_area(file.width, file.height * count, "pixels")
    # An APNG may begin with a still for programs that cannot animate it.
    first = 1 if file.info.get("default_image") else 0
    frames = []
    for index in range(first, count):
        file.seek(index)
        image = to_rgba(ImageOps.exif_transpose(file))  # A WebP frame's duration is known only after this.
        frames.append(_Frame(image, file.info.get("duration", 0) / 1000 or UNTIMED_FRAME))
    file.seek(start)
    return frames
