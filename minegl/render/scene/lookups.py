"""A number for each cell near the view, as a texture, for fog of war and for effects to look up."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.rect import Rect
from minegl.render.gl.gpu import AnyTexture, Gpu
from minegl.render.scene.follower import Follower
from minegl.render.scene.texels import Texels
from minegl.theme.blocks import NO_WALL, Grid
from minegl.world.channels import Channel
from minegl.world.world import World

ROOF_REACH = 128  # The rows above a cell in which a roof is looked for.
ALIASES = {"block": "blocks", "liquid": "liquids", "wall": "walls"}


class Lookup(Texels):
    def __init__(
        self, gpu: Gpu, follower: Follower, glsl_type: str, read: Callable[[Rect], NDArray[np.generic]]
    ) -> None:
        """`read` gives the numbers of a rectangle of cells. A texel has the four bytes of one."""
        super().__init__(gpu, follower, {"cells": None})
        self.glsl_type, self._read = glsl_type, read

    @property
    def texture(self) -> AnyTexture:
        return self.ring.textures["cells"]

    def pack(self, area: Rect) -> dict[str, Grid]:
        numbers = self._read(area).astype("<f4" if self.glsl_type == "float" else "<i4")
        return {"cells": numbers[..., None].view(np.uint8)}


def lookup_named(gpu: Gpu, follower: Follower, world: World, name: str) -> Lookup | None:
    """What the function `NAME_at` of an effect reads, if that is a number for each cell."""
    if name == "open_sky":
        return _open_sky(gpu, follower)
    if name == "emission":
        return _emission(gpu, follower)
    channel = world.channels.get(name) or world.channels.get(ALIASES.get(name, ""))
    if not channel or channel.shape or channel.dtype == "object" or name in ("picture", "position", "light"):
        return None
    kind = "float" if channel.dtype == "float32" else "int"
    lookup = Lookup(gpu, follower, kind, lambda area: follower.cells(area).grid(channel))
    lookup.watch(channel.name)
    return lookup


def fog_lookup(gpu: Gpu, follower: Follower, channel: Channel) -> Lookup:
    """Its first byte is the channel's value, and its second is 255 unless that is 0."""
    if channel.dtype != "uint8" or channel.shape:
        raise BadValue(f"fog needs a channel of the type uint8, and {channel.name!r} is not one")

    def read(area: Rect) -> NDArray[np.generic]:
        values = follower.cells(area).grid(channel)
        return np.asarray(values + (values > 0) * np.int32(0xFF00))

    lookup = Lookup(gpu, follower, "int", read)
    lookup.watch(channel.name)
    return lookup


def _open_sky(gpu: Gpu, follower: Follower) -> Lookup:
    """1 where nothing solid is in a cell or in the ROOF_REACH above it, and the top one has no wall."""
    solid = follower.theme.solid

    def read(area: Rect) -> NDArray[np.generic]:
        cells = follower.cells(Rect.between(area.x, area.y - ROOF_REACH, area.right, area.bottom))
        is_solid = solid.take(cells.blocks)
        so_far = np.cumsum(is_solid, axis=0, dtype=np.int32)
        roofs = so_far[ROOF_REACH:] - so_far[:-ROOF_REACH] + is_solid[:-ROOF_REACH]
        return np.asarray((roofs == 0) & (cells.walls[:-ROOF_REACH] == NO_WALL))

    def mark_below(edit: Rect) -> None:
        lookup.mark_stale(edit._replace(height=edit.height + ROOF_REACH))

    lookup = Lookup(gpu, follower, "float", read)
    follower.watch("blocks", mark_below, solid)
    follower.watch("walls", mark_below, np.arange(256) == NO_WALL)
    return lookup


def _emission(gpu: Gpu, follower: Follower) -> Lookup:
    """1 where something glows that the unlit canvas does not hold: an animated block, or a liquid."""
    theme = follower.theme
    glowing_blocks = theme.animated & theme.glow.any(axis=1)
    glowing_liquids = theme.liquids.molten | theme.liquids.glow.any(axis=1)

    def read(area: Rect) -> NDArray[np.generic]:
        cells = follower.drawn_cells(area)
        return np.asarray(glowing_blocks.take(cells.blocks) | glowing_liquids.take(cells.liquids))

    lookup = Lookup(gpu, follower, "float", read)
    lookup.watch("blocks", theme.prop_reach)
    lookup.watch("liquids", table=glowing_liquids)
    return lookup
