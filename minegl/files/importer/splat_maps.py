"""Weights from images that have no manifest: colour planes in order, or grey images named after walls."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from minegl.errors import BadValue, MineglError
from minegl.files.atomic import explaining
from minegl.files.export.weights import Preview
from minegl.files.importer.layers import (
    Channels,
    Layer,
    is_grey,
    is_opaque,
    is_painted_opaquely,
    layers_of,
    premultiplied,
    read_images,
)
from minegl.files.notices import listed
from minegl.limits import MAX_WALLS
from minegl.theme.blocks import NO_WALL
from minegl.theme.theme import Theme

SUFFIXES = ".png", ".tga", ".tif", ".tiff", ".bmp", ".jpg", ".jpeg", ".webp"


def read_splat_maps(
    paths: Sequence[Path], layout: str | None, theme: Theme, *, over: bool
) -> dict[int, Layer]:
    """The layers by wall id. A folder stands for the images in it. `over` is as in `import_blendmap`."""
    files = [file for path in paths for file in (_images_in(path) if path.is_dir() else [path])]
    if len(files) > MAX_WALLS:
        raise MineglError(
            f"there are more images than walls ({listed([file.name for file in files], 3)}); "
            "give only the blendmap's own"
        )
    images = read_images(*files)
    layout = layout or _layout_of(files, images, theme)
    if over and layout == "rgb":  # A transparent pixel lets the walls under it show, whatever its colour.
        images = [premultiplied(channels) for channels in images]
    found = layers_of(images, layout)
    if layout == "gray":
        layers = dict(zip(_walls_of_greys(files, theme), found, strict=True))
    else:
        first, per_file = (1, 3) if layout == "rgb" else (0, 4)
        layers = dict(enumerate(found, first))
        for wall in range(len(theme.walls), first + len(found)):
            if layers.pop(wall).any():
                file, channel = divmod(wall - first, per_file)
                raise MineglError(
                    f"{files[file]} has weights in its {'RGBA'[channel]} channel, which in the layout "
                    f"{layout} is wall {wall}, but this theme has only {len(theme.walls)} walls; "
                    "use a theme with more, or another layout"
                )
    return layers or {0: np.full((1, 1), 0 if over else 255, np.uint8)}  # The theme may have only one wall.


def read_mask(paths: Sequence[Path], layout: str | None, theme: Theme, wall: int | str) -> dict[int, Layer]:
    """The layer of one wall, from a grey image of any name."""
    if (wall_id := int(theme.wall_id(wall))) == NO_WALL:
        raise BadValue("a mask adds a wall and cannot remove one; use fill_walls or set_walls with None")
    if len(paths) > 1 or paths[0].is_dir() or layout not in (None, "gray"):
        raise BadValue("a wall's mask is one grey image; give only that image, and leave the layout out")
    [channels] = read_images(*paths)
    if not is_opaque(channels) and channels[-1].any() and not (_looks_grey(channels) and channels[0].any()):
        return {wall_id: channels[-1]}  # It is a black or coloured shape on a transparent ground.
    if not _looks_grey(channels):
        raise MineglError(
            f"{paths[0]} is in colour, so it is no mask of one wall; make it grey, or leave the wall out"
        )
    return {wall_id: layers_of([channels], "gray")[0]}


def _looks_grey(channels: Channels) -> bool:
    """Paint programs often save a grey picture in colour."""
    return is_grey(channels) or all(np.array_equal(channels[0], other) for other in channels[1:3])


def _images_in(folder: Path) -> list[Path]:
    """In order of name, with numbers by their value, so that "map_2" comes before "map_10"."""
    with explaining("read", folder):
        files = [file for file in folder.iterdir() if file.suffix.lower() in SUFFIXES]
    files = [file for file in files if not file.name.startswith(".") and file.name != Preview.file]
    if not files:
        raise MineglError(
            f"{folder} has no manifest.json and no images; give an export's folder, or an image"
        )
    return sorted(files, key=lambda file: re.sub(r"\d+", lambda n: n[0].zfill(20), file.stem.lower()))


def _layout_of(files: Sequence[Path], images: Sequence[Channels], theme: Theme) -> str:
    if all(map(is_grey, images)):
        return "gray"
    for file, channels in zip(files, images, strict=True):
        if _walls_named_in(file, theme) and _looks_grey(channels):
            return "gray"
    for file, channels in zip(files, images, strict=True):
        if is_grey(channels) and channels[0].any():  # It is likelier a height map than a plane.
            raise MineglError(
                f"{file} is grey, while other images are in colour; give only the blendmap's own"
            )
        if not is_opaque(channels) and is_painted_opaquely(channels):
            raise MineglError(
                f"{file} has opaque colours and transparent parts, so its alpha may or may not be a wall; "
                'give the layout, "rgb" or "rgba" (--blendmap-layout)'
            )
    return "rgb" if all(map(is_opaque, images)) else "rgba"


def _walls_of_greys(files: Sequence[Path], theme: Theme) -> list[int]:
    owners: dict[int, Path] = {}
    for file in files:
        walls = _walls_named_in(file, theme)
        if len(walls) != 1:
            names = listed([wall.name for wall in theme.walls], MAX_WALLS)
            raise MineglError(
                f"{file} would be one wall's grey image, but its name does not say which; "
                f"name it after one of {names}, or give the wall (--blendmap-wall)"
            )
        if walls[0] in owners:
            raise MineglError(f"{owners[walls[0]]} and {file} are named after the same wall; give only one")
        owners[walls[0]] = file
    return list(owners)


def _walls_named_in(file: Path, theme: Theme) -> list[int]:
    """The walls whose names are words in a file's name, as stone is in "Cave_Stone_mask.png"."""

    def words(text: str) -> str:
        apart = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
        return " " + " ".join(re.findall(r"[^\W\d_]+|\d+", apart)) + " "

    if exact := [wall.id for wall in theme.walls if wall.name == file.stem.lower()]:
        return exact
    named = {wall.id: words(wall.name) for wall in theme.walls if words(wall.name) in words(file.stem)}
    # "dark_stone_mask.png" is dark_stone's, and not stone's as well.
    return [
        wall
        for wall, name in named.items()
        if not any(name in other and name != other for other in named.values())
    ]
