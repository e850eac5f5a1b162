"""A theme on the GPU: one texture array of every block and wall, and a catalogue of them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import moderngl
import numpy as np
from PIL import Image

from minegl.colours import Colour
from minegl.errors import MineglError
from minegl.limits import MAX_WALLS
from minegl.render.constants import FIRST_WALL
from minegl.render.gl.enums import MAX_ARRAY_TEXTURE_LAYERS
from minegl.render.gl.gpu import Gpu
from minegl.theme.texture import Texture
from minegl.theme.theme import Theme
from minegl.world.chunker import plane_count

MAX_SIDE = 1024  # texels of a layer
BUDGET = 2**26  # texels in all layers


class Materials:
    def __init__(self, gpu: Gpu, theme: Theme) -> None:
        self._gpu, self.theme = gpu, theme
        gpu.gl.borrow()
        entries = [
            (block.id, block.texture, block.solid, block.square, block.fps) for block in theme.blocks.values()
        ]
        entries += [(FIRST_WALL + wall.id, wall.texture, True, False, 0.0) for wall in theme.walls]
        textures = [entry[1] for entry in entries]
        count = sum(texture.frame_count for texture in textures)
        if count > (most := gpu.gl.get(MAX_ARRAY_TEXTURE_LAYERS)):
            raise MineglError(f"{theme.path} has {count} textures and frames; this driver takes {most}")
        with ThreadPoolExecutor() as pool:  # Pillow decodes without the GIL
            list(pool.map(lambda texture: (texture.image, texture.heights), textures))
        side = _layer_side(textures, count, theme.pixel_art)

        catalogue = np.zeros((2, FIRST_WALL + MAX_WALLS, 4), np.float32)
        catalogue[..., :2] = 1
        layers: list[bytes] = []
        for number, texture, solid, square, fps in entries:
            across, down = texture.span
            catalogue[0, number] = 1 / across, 1 / down, len(layers), square
            catalogue[1, number, :2] = texture.frame_count, fps
            layers += _layers(texture, side, solid, theme.pixel_art)

        catalogue[1, :FIRST_WALL, 2] = theme.glow.any(axis=1)

        array = gpu.texture_array(side, side, count, b"".join(layers))
        array.build_mipmaps()
        # A pixel of the canvas is painted once and never shimmers, so one mipmap a sample is enough.
        array.filter = (
            moderngl.LINEAR_MIPMAP_NEAREST,
            moderngl.NEAREST if theme.pixel_art else moderngl.LINEAR,
        )
        table = gpu.texture(catalogue.shape[1], 2, catalogue.tobytes(), "f4")
        table.filter = moderngl.NEAREST, moderngl.NEAREST

        self.textures: dict[str, moderngl.Texture | moderngl.TextureArray] = {
            "materials": array,
            "catalogue": table,
        }
        self.defines = [f"LAYER_SIDE {side}.0", f"PLANES {plane_count(len(theme.walls))}"]
        """For every shader that reads materials."""
        if theme.pixel_art:
            grains = Counter(round(one.image.width / one.frame_count / one.scale) for one in textures)
            self.defines.append(f"GRAIN {max(grains.most_common(1)[0][0], 1)}.0")

    def release(self) -> None:
        self._gpu.free(*self.textures.values())


def unit_colour(colour: Colour) -> tuple[float, ...]:
    return tuple(part / 255 for part in colour)


def _layer_side(textures: list[Texture], count: int, pixel_art: bool) -> int:
    sides = {side for one in textures for side in (one.image.width // one.frame_count, one.image.height)}
    side = min(1 << (max(sides) - 1).bit_length(), MAX_SIDE)
    if pixel_art and any(side % own for own in sides):
        side = MAX_SIDE  # so that the art's pixels come out very nearly equal
    while count * side * side > BUDGET:
        side //= 2
    return side


def _layers(texture: Texture, side: int, solid: bool, pixel_art: bool) -> list[bytes]:
    """Each frame as a square: with its height in alpha if it is solid, and otherwise premultiplied."""
    layers = []
    for frame, heights in zip(texture.frames(texture.image), texture.frames(texture.heights), strict=True):
        bands = (*frame.split()[:3], heights) if solid else frame.convert("RGBa").split()
        layers.append(_resized(Image.merge("RGBa", bands), side, pixel_art, wrap=solid).tobytes())
    return layers


def _resized(image: Image.Image, side: int, pixel_art: bool, *, wrap: bool) -> Image.Image:
    if image.size == (side, side):
        return image
    if pixel_art and max(image.size) <= side:
        return image.resize((side, side), Image.Resampling.NEAREST)
    # The filter reads past the edges, and must find the texture's other side there.
    pad = 2 * max(*image.size, side) // side + 1
    padded = np.pad(np.asarray(image), ((pad, pad), (pad, pad), (0, 0)), "wrap" if wrap else "edge")
    box = pad, pad, pad + image.width, pad + image.height
    whole = Image.frombytes("RGBa", (padded.shape[1], padded.shape[0]), padded.tobytes())
    return whole.resize((side, side), Image.Resampling.BICUBIC, box)
