"""Small pictures of blocks, for a HUD."""

from functools import lru_cache

from PIL import Image, ImageChops, ImageOps

from minegl.colours import NO_TINT
from minegl.errors import BadValue
from minegl.kit.text import SHADOW, plate
from minegl.theme.materials import BlockType
from minegl.theme.theme import Theme

SIZE = 96  # Pixels.


def block_icon(theme: Theme, block: int | str) -> Image.Image:
    """A square picture of a block, which is given by id or by name."""
    if (number := theme.block_id(block)) not in theme.blocks:
        raise BadValue("air has no icon; name another block")
    return _icon(theme.blocks[number], theme.pixel_art)


@lru_cache(maxsize=256)
def _icon(block: BlockType, pixel_art: bool) -> Image.Image:
    texture = block.texture
    width, height = texture.frame_size
    side = min(width / texture.scale, width, height)
    resampling = Image.Resampling.NEAREST if pixel_art else Image.Resampling.LANCZOS
    if block.size != (1, 1):
        return ImageOps.pad(texture.image.crop((0, 0, width, height)), (SIZE, SIZE), resampling)
    icon = texture.image.resize((SIZE, SIZE), resampling, box=(0, 0, side, side))
    if pixel_art or not block.opaque:
        return icon
    return ImageChops.multiply(icon, plate(SIZE, SIZE, SIZE // 6, NO_TINT, (*SHADOW, 255)))
