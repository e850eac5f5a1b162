"""The light map's texels: joining soft and direct light into them, and reading them back."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from minegl.kernel import kernel
from minegl.theme.blocks import Grid
from minegl.world.light import planes, soft

BRIGHTEST = 4.0  # A texel holds sqrt(brightness / BRIGHTEST), which gives the dark more steps.
BRIGHTEST_LAMPS = 4.6  # However many lamps overlap, their brightness only nears this.
LEVELLING = 1 / 3 / BRIGHTEST_LAMPS**2
LAMP_HAZE = 0.012  # How much the air glows for a lamp's energy.

f32 = np.float32  # Constants are cast to this so that the loops stay in single precision.


def pack(
    soft_planes: NDArray[np.float32], direct_planes: NDArray[np.float32], density: int, exposure: float
) -> Grid:
    """[2, y, x, 4] texels. The soft planes have a value for each cell, and one more cell on every side."""
    _, height, width = direct_planes.shape
    texels = np.empty((2, height, width, 4), np.uint8)
    wide = np.empty((soft.PLANES, soft_planes.shape[1], width), np.float32)
    line = np.empty((soft.PLANES, width), np.float32)
    cells, shares = _interpolation(max(height, width), density)
    colours, directions = texels.view(np.uint32)[..., 0]
    _pack(soft_planes, direct_planes, cells, shares, exposure, wide, line, colours, directions)
    return texels


def multipliers(colours: Grid, density: int) -> Grid:
    """[y, x, 3]: what multiplies a sprite at the centre of each cell, from 0 to 255. `density` is even.

    This follows `light_at` and `multiplier_of` in light/map.glsl.
    """
    # The GPU's filter averages the four texels round a cell's centre.
    before, after = slice(density // 2 - 1, None, density), slice(density // 2, None, density)
    rows = colours[before].astype(np.uint16) + colours[after]
    total = np.moveaxis(rows[:, before, :3] + rows[:, after, :3], 2, 0).astype(np.float32, order="C")
    brightness = total * total * f32(BRIGHTEST / (4 * 255) ** 2)
    scale = 1 / brightness.max(axis=0, initial=1)
    scaled = brightness * scale
    whitening = scaled.min(axis=0) * (1 - scale)
    light: Grid = np.rint(255 * (scaled + (1 - scaled) * whitening)).astype(np.uint8)
    return np.moveaxis(light, 0, 2)


@lru_cache(maxsize=64)
def _interpolation(texels: int, density: int) -> tuple[NDArray[np.uint32], NDArray[np.float32]]:
    """For each texel along a side: the cell of soft light before it, and the share of the way to the next."""
    shares, cells = np.modf((np.arange(texels) + 0.5) / density + 0.5)
    return cells.astype(np.uint32), shares.astype(np.float32)


@kernel
def _pack(
    soft_planes: NDArray[np.float32], direct_planes: NDArray[np.float32],
    cells: NDArray[np.uint32], shares: NDArray[np.float32], exposure: float,
    wide: NDArray[np.float32], line: NDArray[np.float32],
    colours: NDArray[np.uint32], directions: NDArray[np.uint32],
) -> None:  # fmt: skip
    """Soft light is interpolated across into `wide`, and from there into `line` for each row of texels."""
    height, width = colours.shape
    for plane in range(soft.PLANES):
        for row in range(soft_planes.shape[1]):
            for x in range(width):
                before, after = soft_planes[plane, row, cells[x]], soft_planes[plane, row, cells[x] + 1]
                wide[plane, row, x] = before + (after - before) * shares[x]

    one, to_stored = f32(1), f32(exposure / BRIGHTEST)
    for y in range(height):
        row, share = cells[y], shares[y]
        for plane in range(soft.PLANES):
            for x in range(width):
                line[plane, x] = wide[plane, row, x] + (wide[plane, row + 1, x] - wide[plane, row, x]) * share
        for x in range(width):
            red = direct_planes[planes.RED, y, x]
            green = direct_planes[planes.GREEN, y, x]
            blue = direct_planes[planes.BLUE, y, x]
            # Direct light is drowned by daylight, and levels off where many lamps overlap.
            scale = line[soft.LAMP_SHARE, x] / (one + (red + green + blue) * f32(LEVELLING))
            direct_sum = (red + green + blue) * scale
            soft_red = line[soft.RED, x] * line[soft.RED, x]
            soft_green = line[soft.GREEN, x] * line[soft.GREEN, x]
            soft_blue = line[soft.BLUE, x] * line[soft.BLUE, x]
            soft_sum = soft_red + soft_green + soft_blue

            # The direction and the directness are averages, weighted by energy.
            part = one / (direct_sum + soft_sum + f32(1e-9))
            lamp_x, lamp_y = direct_planes[planes.TOWARDS_X, y, x], direct_planes[planes.TOWARDS_Y, y, x]
            towards_x = (lamp_x * scale + line[soft.TOWARDS_X, x] * soft_sum) * part
            towards_y = (lamp_y * scale + line[soft.TOWARDS_Y, x] * soft_sum) * part
            directness = (direct_sum + line[soft.DIRECT, x] * soft_sum) * part
            # The air glows where light is strongest, which gives a lamp its hot centre.
            haze = line[soft.HAZE, x] + direct_planes[planes.HAZE, y, x] + direct_sum * f32(LAMP_HAZE)
            # One root turns energy into brightness, and the other into what is stored.
            colours[y, x] = (
                _byte(np.sqrt(np.sqrt(soft_red + red * scale) * to_stored))
                | _byte(np.sqrt(np.sqrt(soft_green + green * scale) * to_stored)) << 8
                | _byte(np.sqrt(np.sqrt(soft_blue + blue * scale) * to_stored)) << 16
                | _byte(haze * f32(2)) << 24
            )
            directions[y, x] = (
                _byte(towards_x * f32(0.498) + f32(0.502))
                | _byte(towards_y * f32(0.498) + f32(0.502)) << 8
                | _byte(directness) << 16
            )


@kernel
def _byte(share: np.float32) -> int:
    return int(np.int32((share if share < f32(1) else f32(1)) * f32(255) + f32(0.5)))
