"""The caller's sprites, checked and turned into arrays. All further work is the same for both kinds."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from minegl.colours import AnyColour, rgba
from minegl.errors import BadType, BadValue
from minegl.limits import LARGEST, check_numbers
from minegl.render.sprites.sprite import AnySprite, Sprite, Sprites

NUMBERS = "x", "y", "width", "height", "angle"
FLAGS = "flip", "lit", "front", "shadow"
BLENDS = "alpha", "add"


class Picture(NamedTuple):
    image: Image
    normal: Image | None


class Columns(NamedTuple):
    """One or more sprites. Each array has a value for each of them, or one value that they all share."""

    length: int
    pictures: list[Picture]
    picture: NDArray[np.intp]
    """An index into `pictures`."""
    x: NDArray[np.float64]
    y: NDArray[np.float64]
    width: NDArray[np.float64]
    height: NDArray[np.float64]
    angle: NDArray[np.float64]
    flip: NDArray[np.bool_]
    lit: NDArray[np.bool_]
    front: NDArray[np.bool_]
    shadow: NDArray[np.bool_]
    adds: NDArray[np.bool_]
    """Whether its blend is "add"."""
    tint: NDArray[np.uint32]
    """The four bytes of a colour, as one number."""

    def where(self, chosen: NDArray[np.bool_]) -> list[Self]:
        """The chosen sprites. The list is empty if there are none."""
        count = int(np.count_nonzero(chosen))
        if count in (0, len(chosen)):
            return [self] if count else []
        arrays: list[Any] = [array if len(array) == 1 else array[chosen] for array in self[2:]]
        return [type(self)(count, self.pictures, *arrays)]


def checked_sprites(sprites: Iterable[AnySprite]) -> list[Columns]:
    """In order, the columns of each `Sprites` and of each run of single ones."""
    found: list[Columns] = []
    for kind, group in groupby(sprites, type):
        run: list[Any] = list(group)
        if issubclass(kind, Sprites):
            found += [columns for columns in map(_of_many, run) if columns.length]
        elif issubclass(kind, Sprite):
            found.append(_of_each(run))
        else:
            raise BadType(f"{run[0]!r} is no sprite; give a list of Sprite or Sprites")
    return found


def _of_each(sprites: Sequence[Sprite]) -> Columns:
    images, x, y, width, height, angle, flip, tints, lit, front, normals, shadow, blends = zip(
        *sprites, strict=True
    )
    try:
        numbers = np.array((x, y, width, height, angle), np.float64).reshape(len(NUMBERS), len(sprites))
        flags = np.array((flip, lit, front, shadow), bool).reshape(len(FLAGS), len(sprites))
    except (TypeError, ValueError, OverflowError) as error:
        raise BadValue(
            "a Sprite's place, size and angle must each be one number, and its flags True or False; "
            "for arrays, use Sprites"
        ) from error
    if not np.abs(numbers).max() <= LARGEST:
        _check_numbers(numbers)
    adds = [False] if blends.count("alpha") == len(blends) else [_adds(blend) for blend in blends]
    colours = [_known_tint(tint) if type(tint) is tuple else _tint(tint) for tint in tints]
    arrays: list[Any] = [*numbers, *flags, np.array(adds), np.frombuffer(b"".join(colours), np.uint32)]
    return Columns(len(sprites), *_distinct_pictures(images, normals), *arrays)


def _of_many(sprites: Sprites) -> Columns:
    arrays: dict[str, NDArray[Any]] = {}
    for names, kind in ((NUMBERS, np.float64), (FLAGS, np.bool_)):
        for name in names:
            try:
                arrays[name] = np.array(getattr(sprites, name), kind, ndmin=1)
            except (TypeError, ValueError, OverflowError) as error:
                raise BadValue(f"the {name} of Sprites must be one number, or a row of numbers") from error
    arrays["tint"] = _tints(sprites.tint)
    shapes = {array.shape for array in arrays.values()} - {(1,)} or {(1,)}
    length, *further_axes = shapes.pop()
    if shapes or further_axes:
        listed = ", ".join(f"{name} {one.shape}" for name, one in arrays.items() if one.shape != (1,))
        raise BadValue(f"the fields of Sprites must be numbers, or rows of one length; they are {listed}")
    _check_numbers(arrays[name] for name in NUMBERS)
    pictures, picture = _distinct_pictures([sprites.image], [sprites.normal])
    return Columns(length, pictures, picture, adds=np.array([_adds(sprites.blend)]), **arrays)


def _check_numbers(columns: Iterable[NDArray[np.float64]]) -> None:
    for name, column in zip(NUMBERS, columns, strict=True):
        extremes = column.tolist() if len(column) < 2 else (column.min(), column.max())
        check_numbers(f"a sprite's {name}", *extremes)


def _distinct_pictures(
    images: Sequence[Image], normals: Sequence[Image | None]
) -> tuple[list[Picture], NDArray[np.intp]]:
    """The different pairs of an image and a normal map, and the index of each sprite's pair among them."""
    keys: list[object] = list(map(id, images))
    if set(map(id, normals)) != {id(None)}:
        keys = list(zip(keys, map(id, normals), strict=True))
    users = dict(zip(keys, range(len(keys)), strict=True))  # for each pair, the last sprite that has it
    pictures = [Picture(images[user], normals[user]) for user in users.values()]
    for image, normal in pictures:
        if not isinstance(image, Image):
            raise BadType(f"a sprite needs a Pillow image, not {image!r}; see minegl.kit.load_image")
        if not (normal is None or isinstance(normal, Image)):
            raise BadType(f"a sprite's normal must be a Pillow image or None, not {normal!r}")
    if len(pictures) == 1:
        return pictures, np.zeros(1, np.intp)
    indices = dict(zip(users, range(len(users)), strict=True))
    return pictures, np.fromiter(map(indices.__getitem__, keys), np.intp, len(keys))


def _adds(blend: str) -> bool:
    if not (isinstance(blend, str) and blend in BLENDS):
        raise BadValue(f'a sprite\'s blend must be "alpha" or "add", not {blend!r}')
    return blend == "add"


def _tint(colour: AnyColour) -> bytes:
    return bytes(rgba(colour))


_known_tint = lru_cache(maxsize=1024)(_tint)


def _tints(tint: Any) -> NDArray[np.uint32]:
    """Those of a `Sprites`, which has one colour or an array of them."""
    if np.ndim(tint) < 2:
        return np.frombuffer(_tint(tint), np.uint32)
    colours = np.asarray(tint)
    if (
        colours.shape[1:] not in ((3,), (4,))
        or not 0 <= colours.min(initial=0) <= colours.max(initial=0) <= 255
    ):
        raise BadValue(
            "the tint of Sprites must be a colour, or [count, 3] or [count, 4] numbers from 0 to 255"
        )
    tints = np.full((len(colours), 4), 255, np.uint8)
    tints[:, : colours.shape[1]] = colours
    return tints.view(np.uint32)[:, 0]
