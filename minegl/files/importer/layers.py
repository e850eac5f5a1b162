"""Images as layers. A layer is a [y, x] grid of one wall's weight, from 0 to 255."""

import warnings
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, PngImagePlugin

from minegl.errors import MineglError
from minegl.files.atomic import explaining
from minegl.images import open_image, to_rgba
from minegl.limits import MAX_CELLS
from minegl.rect import Rect
from minegl.threads import Pool

Layer: TypeAlias = NDArray[Any]
"""Bytes, or floats if it comes from a 16-bit grey image."""
Channels: TypeAlias = list[Layer]
"""An image's grey, or its red, green and blue. After those comes its alpha, if it has one."""

OPAQUE = 250  # Paint programs and compression leave an opaque pixel's alpha a little short of 255.
BAND = 2**18  # pixels, which fit in the processor's cache


def read_images(*paths: Path) -> list[Channels]:
    """Image files, upright. Colour under transparent pixels is kept, since it is data."""
    quietly = warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning)
    # Decoding is most of an import's work, and Pillow releases the GIL for it.
    with quietly, Pool() as threads:
        return list(threads.map(_read_channels, paths))


def is_grey(channels: Channels) -> bool:
    """Whether the image is stored as grey."""
    return len(channels) < 3


def layers_of(images: Sequence[Channels], layout: str) -> list[Layer]:
    """One layer for each image in the layout "gray", three in "rgb", and four in "rgba"."""
    if layout == "gray":
        return [premultiplied(channels, 1)[0] for channels in images]
    colours = [[channels[0]] * 3 if is_grey(channels) else channels[:3] for channels in images]
    if layout == "rgb":
        return [layer for colour in colours for layer in colour]
    # An opaque alpha is only how the image was saved, unless no other channel has any weight.
    others = [layer for colour in colours for layer in colour]
    others += [channels[-1] for channels in images if not is_opaque(channels)]
    has_other_weights = any(layer.any() for layer in others)
    layers = []
    for channels, colour in zip(images, colours, strict=True):
        is_weight = _has_alpha(channels) and not (has_other_weights and is_opaque(channels))
        layers += [*colour, channels[-1] if is_weight else np.zeros(colour[0].shape, np.uint8)]
    return layers


def premultiplied(channels: Channels, count: int = 3) -> Channels:
    """The first colour channels, as they look on a black ground. An alpha that is all zero is not in use."""
    if not _has_alpha(channels):
        return channels[:count]
    *colours, alpha = channels
    if alpha.min() == 255 or not alpha.any():
        return colours[:count]
    return [layer * (alpha / np.float32(255)) for layer in colours[:count]]


def is_opaque(channels: Channels) -> bool:
    """Whether the alpha is only how the image was saved. A few stray pixels do not make it a weight."""
    if not _has_alpha(channels) or channels[-1].min() >= OPAQUE:
        return True
    return bool(
        np.count_nonzero(channels[-1] >= OPAQUE) >= 0.9 * channels[-1].size and is_painted_opaquely(channels)
    )


def is_painted_opaquely(channels: Channels) -> bool:
    """Whether most pixels with colour are opaque. With four weights that add to 255, none would be."""
    coloured_count = opaque_count = 0
    for band in Rect(0, 0, *channels[0].shape[::-1]).bands(BAND):
        *colours, alpha = (layer[band.y : band.bottom] for layer in channels)
        coloured = reduce(np.maximum, colours) > 2 * (255 - OPAQUE)
        coloured_count += int(np.count_nonzero(coloured))
        opaque_count += int(np.count_nonzero(coloured & (alpha >= OPAQUE)))
    return 2 * opaque_count > coloured_count


def resized(layer: Layer, width: int, height: int) -> Layer:
    """Stretched to this size: averaged along a side that shrinks, and bilinear along one that grows."""
    (down, spare_rows), (across, spare_columns) = divmod(len(layer), height), divmod(len(layer[0]), width)
    if across * down > 1 and not (spare_rows or spare_columns):  # `reduce` is several times as quick.
        return np.asarray(Image.fromarray(layer).reduce((across, down)))
    for size in (width, layer.shape[0]), (width, height):
        if size != layer.shape[::-1]:
            shrinks = size[0] * size[1] < layer.size
            method = Image.Resampling.BOX if shrinks else Image.Resampling.BILINEAR
            layer = np.asarray(Image.fromarray(layer).resize(size, method))
    return layer


def remainder(layers: Iterable[Layer]) -> Layer:
    """What these layers leave of 255."""
    first, *others = layers
    left: Layer = 255 - first
    for layer in others:
        left = left - np.minimum(left, layer)
    return left


def _has_alpha(channels: Channels) -> bool:
    return len(channels) in (2, 4)


def _read_channels(path: Path) -> Channels:
    with explaining("read", path):
        path.open("rb").close()  # so that a missing file is not called a damaged one
    with open_image(path, _open_within_limit) as file:
        # A palette, or a value that stands for transparent, becomes plain colour and alpha.
        is_plain = file.mode in ("L", "LA", "I;16", "RGB", "RGBA") and "transparency" not in file.info
        image = file if is_plain else to_rgba(file)
        ImageOps.exif_transpose(image, in_place=True)
        if image.mode == "I;16":
            return [np.asarray(image) / np.float32(257)]
        bands = image.getbands()
        if not is_plain and file.mode != "P" and Image.getmodebase(file.mode) == "L":
            bands = "R", "A"
        # Copying a few rows at a time avoids several temporary images of the whole size.
        layers = np.empty((len(bands), image.height, image.width), np.uint8)
        for rows in Rect(0, 0, *image.size).bands(BAND):
            part = Image.new(image.mode, (rows.width, rows.height))
            part.paste(image, (0, -rows.y))  # `crop` would apply Pillow's own limit on pixels.
            for layer, band in zip(layers, bands, strict=True):
                layer[rows.y : rows.bottom] = np.asarray(part.getchannel(band))
        return list(layers)


def _open_within_limit(path: Path) -> Image.Image:
    """Pillow's own limit on pixels is lower than that of an export, so ours takes its place for a PNG."""
    image: Image.Image
    try:
        image = Image.open(path)
    except Image.DecompressionBombError:
        image = PngImagePlugin.PngImageFile(path)
    if image.width * image.height > MAX_CELLS:
        image.close()
        raise MineglError(
            f"{path} is {image.width:,}x{image.height:,}, past the limit of {MAX_CELLS:,} pixels; "
            "scale it down"
        )
    return image
