"""What can be painted: a theme's blocks, walls and liquids, and the shapes of blocks."""

from dataclasses import dataclass, field

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from minegl import Block, Shape, Theme, World
from minegl.editor.history import History
from minegl.kit import block_icon
from minegl.rect import Rect
from minegl.theme.blocks import NO_WALL
from minegl.theme.liquids import FULL
from minegl.theme.shapes import shape_masks
from minegl.world.cells import Cells, Mask
from minegl.world.channels import BARE, BLOCKS, LEVELS, LIQUIDS, SHAPES, WALLS, Channel

PAINTED = BLOCKS, SHAPES, WALLS, LIQUIDS
"""The channels that have swatches."""
SWATCH_PIXELS = 96
PREVIEW_PIXELS = 512  # The picture of a clip or a brush is at most this long on a side.
CLIP_WALL = 58, 54, 62, 255  # The colour of any wall in a clip's picture.
WALL_BLOCKS = 3  # A swatch shows this many blocks of a wall, since all of a large texture would be a blur.


@dataclass(frozen=True)
class Swatch:
    channel: Channel
    id: int
    block: int = field(default=Block.AIR, compare=False)
    """The block that a shape brings along, for the cells that have no solid one."""

    @property
    def is_empty(self) -> bool:
        """Whether it takes things away, as air does."""
        return self.id == self.channel.empty

    @property
    def eraser(self) -> "Swatch":
        return Swatch(self.channel, int(self.channel.empty))

    def put(self, history: History, area: Rect, mask: Mask) -> None:
        """Set the chosen cells of an area."""
        part = Rect.around(mask).moved(area.x, area.y)
        if not part.area:
            return
        history.remember(part)
        world, mask = history.world, mask[part.within(area)]
        cells = world.cells(part)
        if self.channel is BLOCKS:
            _draw_block(cells, self.id, mask, world.theme)
        elif self.channel is SHAPES:
            if not self.is_empty:
                _draw_block(cells, self.block, mask & ~world.theme.solid[cells.blocks], world.theme)
            cells.write_shapes(part, self.id, world.theme, mask)
        elif self.channel is BARE:
            cells.write(part, {BARE: self.id}, mask)
        elif self.channel is WALLS:
            cells.place_wall(mask, self.id)
        else:
            cells.write(part, {LIQUIDS: self.id, LEVELS: FULL}, mask)
            cells.tidy_liquids(world.theme)
        world.set_cells(cells)


def _draw_block(cells: Cells, block: int, mask: Mask, theme: Theme) -> None:
    cells.write_blocks(cells.area, block, theme, mask)
    cells.write_shapes(cells.area, Shape.FULL, theme, mask)
    cells.write(cells.area, {BARE: 0}, mask)  # Decor grows on what is drawn, as on generated ground.


def swatches(theme: Theme, channel: Channel) -> dict[Swatch, str]:
    """A channel's swatches and their names, with the empty one last."""
    assert channel.ids
    names = {Swatch(channel, int(number)): name for name, number in channel.ids(theme).items()}
    empty = Swatch(channel, int(channel.empty))
    name = names.pop(empty, "none")
    return names | {empty: name}


def picture_of(theme: Theme, swatch: Swatch) -> Image.Image:
    """What a swatch looks like in the palette."""
    side = SWATCH_PIXELS
    picture = Image.new("RGBA", (side, side), "#2b2a2f")
    if swatch.channel is SHAPES:  # It is drawn small, so that its name does not hide it.
        mask = Image.fromarray(shape_masks(side)[swatch.id] * 255).resize((side // 2, side // 2))
        picture.paste("#b8b2a8", (side // 4, side // 8), mask)
        return picture
    if swatch.is_empty:
        ImageDraw.Draw(picture).line(
            (0.3 * side, 0.55 * side, 0.7 * side, 0.15 * side), "#c8645a", side // 16
        )
        return picture
    if swatch.channel is LIQUIDS:
        liquid = theme.liquids[swatch.id]
        return ImageOps.colorize(Image.linear_gradient("L"), liquid.colour, liquid.deep)
    if swatch.channel is BLOCKS:
        picture.alpha_composite(block_icon(theme, swatch.id).resize((side, side)))
        return picture
    texture = theme.walls[swatch.id].texture
    span = min(texture.frame_size) * min(WALL_BLOCKS / texture.scale, 1)
    return texture.without_alpha.resize((side, side), box=(0, 0, span, span))


def picture_of_clip(clip: World) -> Image.Image:
    """A clip in the colours of a map. It is clear where there is only sky."""
    cells, theme = clip.cells(clip.bounds), clip.theme
    pixels = np.zeros((*cells.blocks.shape, 4), np.uint8)
    pixels[cells.walls != NO_WALL] = CLIP_WALL
    for liquid in np.unique(cells.liquids[cells.liquids > 0]).tolist():
        pixels[cells.liquids == liquid] = (*theme.liquids[liquid].colour, 255)
    has_block = cells.blocks > 0
    pixels[has_block, :3], pixels[has_block, 3] = theme.map_colours[cells.blocks[has_block], :3], 255
    scale = PREVIEW_PIXELS / max(cells.blocks.shape)
    size = max(round(clip.width * scale), 1), max(round(clip.bounds.height * scale), 1)
    return Image.fromarray(pixels).resize(size, Image.Resampling.NEAREST)


def picture_of_mask(mask: Image.Image) -> Image.Image:
    """A brush's image, in a white that lets the map show through."""
    picture = Image.new("RGBA", (PREVIEW_PIXELS, PREVIEW_PIXELS), "white")
    picture.putalpha(mask.resize(picture.size).point(lambda grey: grey // 2))
    return picture
