"""Turns the sprites that have `shadow=True` into the casters that the light map works with."""

import weakref
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from minegl.images import to_rgba
from minegl.render.sprites.columns import Columns
from minegl.world.light import casters
from minegl.world.light.casters import SIDE, Casters

_silhouettes: dict[int, NDArray[np.uint8]] = {}  # by the id of their image, for as long as that lives


def casters_among(sprites: Iterable[Columns]) -> Casters | None:
    tables = []
    silhouettes: list[NDArray[np.uint8]] = []
    for group in sprites:
        for columns in group.where(group.shadow):
            used, picture = np.unique(columns.picture, return_inverse=True)
            table, angle = np.empty((columns.length, casters.COLUMNS)), np.radians(columns.angle % 360)
            table[:, casters.X], table[:, casters.Y] = columns.x, columns.y
            table[:, casters.WIDTH] = np.where(columns.flip, -columns.width, columns.width)
            table[:, casters.HEIGHT] = columns.height
            table[:, casters.COSINE], table[:, casters.SINE] = np.cos(angle), np.sin(angle)
            table[:, casters.OPACITY] = columns.tint.view(np.uint8)[3::4] / 255
            table[:, casters.SILHOUETTE] = len(silhouettes) + picture
            tables.append(table)
            silhouettes += [_silhouette_of(columns.pictures[index].image) for index in used.tolist()]
    return Casters(np.concatenate(tables), np.array(silhouettes)) if tables else None


def _silhouette_of(image: Image.Image) -> NDArray[np.uint8]:
    if id(image) not in _silhouettes:
        opacity = to_rgba(image).getchannel("A").resize((SIDE, SIDE), Image.Resampling.BOX)
        _silhouettes[id(image)] = np.asarray(opacity)
        weakref.finalize(image, _silhouettes.pop, id(image), None)
    return _silhouettes[id(image)]
