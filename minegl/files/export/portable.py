"""Shaders for other engines, made from shaders/portable/ and templates/, and the atlases that they read."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, sqrt
from pathlib import Path
from string import Template

from PIL import Image

from minegl.assets import with_includes
from minegl.rect import Rect
from minegl.theme.materials import MAX_PROP_SIDE, BlockType, WallType
from minegl.theme.shapes import CUTS, Shape
from minegl.theme.slices import art_pixels, colour_map, exact_size, slice_side, slices, wall_traits
from minegl.theme.theme import Theme
from minegl.theme.wall_heights import DEVIATIONS

TEMPLATES = Path(__file__).with_name("templates")


@dataclass(frozen=True)
class Shader:
    glsl: str
    uniforms: dict[str, str]
    """The file for each sampler."""
    images: dict[str, Image.Image]
    """Those of the files that are its own."""


@dataclass(frozen=True)
class FineImages:
    """The files for the cells that are painted more finely than a block."""

    scale: int
    weights: Sequence[str]
    """In the rgb layout, and black in all other cells."""
    cells: str
    """The last of `fine_planes`, which says where those cells are, and how steep their weights are."""


def fill_template(name: str, **values: object) -> str:
    return Template((TEMPLATES / name).read_text("utf-8")).substitute(values)


def wall_shader(
    theme: Theme, region: Rect, stem: str, weights: Sequence[str], coverage: str, fine: FineImages | None
) -> Shader:
    """`weights` are files in the rgb layout with a texel a block, and `stem` begins its atlas's names."""
    walls = theme.walls
    atlas = _MaterialAtlas(theme, walls, [heights.image for heights in theme.wall_heights])
    planes = {f"wall_weights_{plane}": file for plane, file in enumerate(weights)}
    fine_glsl, fine_uniforms = _fine_weights(fine) if fine else (fill_template("no_fine.glsl"), {})
    figures = [
        glsl_vector(*wall.texture.span, first, wall.texture.variant_count)
        for wall, first in zip(walls, atlas.first_slices, strict=True)
    ]
    return atlas.shader(
        "walls.glsl",
        region,
        stem,
        {"wall_coverage": coverage} | planes | fine_uniforms,
        fine=fine_glsl,
        sharpness=_float(theme.sharpness),
        deviations=DEVIATIONS,
        planes=len(planes),
        weight_uniforms=_samplers(planes),
        figures=glsl_table("wall", enumerate(figures)),
        looks=glsl_table(
            "wall", ((wall.id, glsl_vector(*atlas.exact_size(wall), wall.warp)) for wall in walls)
        ),
        traits=glsl_table("wall", ((wall.id, glsl_vector(*wall_traits(theme, wall))) for wall in walls)),
        has_traits=str(any(wall.has_traits for wall in walls)).lower(),
        noise=glsl_table("wall", enumerate(_float(heights.noise) for heights in theme.wall_heights)),
        weights=_texel_of_plane(planes),
    )


def _fine_weights(fine: FineImages) -> tuple[str, dict[str, str]]:
    """The GLSL that reads them, and the file for each of its samplers."""
    planes = {f"wall_fine_weights_{plane}": file for plane, file in enumerate(fine.weights)}
    glsl = fill_template(
        "fine.glsl", scale=fine.scale, uniforms=_samplers(planes), weights=_texel_of_plane(planes)
    )
    return glsl, {"wall_fine_cells": fine.cells} | planes


def _samplers(names: Iterable[str]) -> str:
    return "\n".join(f"uniform sampler2D {name};" for name in names)


def _texel_of_plane(names: Iterable[str]) -> str:
    return glsl_table("plane", enumerate(f"texel_of({name}, at).rgb" for name in names))


def block_shader(theme: Theme, blocks: Sequence[BlockType], region: Rect, stem: str, cells: str) -> Shader:
    """It can draw only these blocks."""
    heights = [block.texture.heights if block.opaque else None for block in blocks]
    atlas = _MaterialAtlas(theme, blocks, heights)
    figures, animation, traits = [], [], []
    for block, first in zip(blocks, atlas.first_slices, strict=True):
        texture, large = block.texture, block.size != (1, 1)
        span = block.size if large else texture.span
        figures.append((block.id, glsl_vector(*span, first, texture.variant_count)))
        animation.append((block.id, glsl_vector(texture.frame_count, block.fps)))
        traits.append((block.id, glsl_vector(block.opaque, block.square, large)))
    return atlas.shader(
        "blocks.glsl",
        region,
        stem,
        {"block_cells": cells},
        max_prop_side=MAX_PROP_SIDE,
        figures=glsl_table("block", figures),
        animation=glsl_table("block", animation),
        traits=glsl_table("block", traits),
        cuts=glsl_table("shape", ((shape.value, glsl_vector(*CUTS[shape])) for shape in Shape)),
        sizes=glsl_table("block", ((block.id, glsl_vector(*atlas.exact_size(block))) for block in blocks)),
    )


class Atlas:
    """Many textures in two images, so that sixteen walls need no more samplers for them than one does.

    Alpha has an image of its own, because engines change the colour of pixels that look transparent.
    """

    def __init__(self, theme: Theme, side: int, squares: Sequence[Image.Image]) -> None:
        """Each square is a slice, with `side` texels a side."""
        self._theme, self._side = theme, side
        self._columns = ceil(sqrt(len(squares) / 2))
        self._image = Image.new("RGBa", (2 * side * self._columns, side * ceil(len(squares) / self._columns)))
        for number, square in enumerate(squares):
            self._paste_with_mipmaps(number, square)

    def shader(
        self, template: str, region: Rect, stem: str, uniforms: Mapping[str, str], **values: object
    ) -> Shader:
        """Fill in a template that reads this atlas."""
        own = fill_template(
            "atlas.glsl",
            origin=f"{region.x}, {region.y}",
            size=f"{region.width}, {region.height}",
            art_pixels=_float(art_pixels(self._theme) if self._theme.pixel_art else 0),
            side=self._side,
            columns=self._columns,
        )
        glsl = re.sub(r"\n{3,}", "\n\n", with_includes(fill_template(template, atlas=own, **values), set()))
        *colours, alphas = self._image.split()
        files = {"atlas_colours": f"{stem}_colours.png", "atlas_alphas": f"{stem}_alphas.png"}
        images = dict(zip(files.values(), (Image.merge("RGB", colours), alphas), strict=True))
        return Shader(glsl, {**files, **uniforms}, images)

    def _paste_with_mipmaps(self, number: int, square: Image.Image) -> None:
        row, column = divmod(number, self._columns)
        x = 2 * self._side * column
        for _ in range(self._side.bit_length()):
            self._image.paste(square, (x, self._side * row))
            x, square = x + square.width, square.reduce(2)


class _MaterialAtlas(Atlas):
    def __init__(
        self, theme: Theme, materials: Sequence[BlockType | WallType], heights: Sequence[Image.Image | None]
    ) -> None:
        side, squares = slice_side(theme), list[Image.Image]()
        self.first_slices = []
        for material, height in zip(materials, heights, strict=True):
            texture, crisp = material.texture, theme.pixel_art or material.is_exact
            self.first_slices.append(len(squares))
            squares += slices(
                texture, colour_map(texture, height), side, crisp=crisp, wrap=height is not None
            )
        super().__init__(theme, side, squares)

    def exact_size(self, material: BlockType | WallType) -> tuple[int, int]:
        return exact_size(material.texture, self._side, is_exact=material.is_exact)


def glsl_table(key: str, rows: Iterable[tuple[int, str]]) -> str:
    """The body of a function that looks up a value. Godot 3 has no arrays outside functions."""
    *others, (_, last) = rows
    tests = [f"    if ({key} == {number}) {{ return {value}; }}" for number, value in others]
    return "\n".join([*tests, f"    return {last};"])


def glsl_vector(*numbers: float) -> str:
    return f"vec{len(numbers)}({', '.join(map(_float, numbers))})"


def _float(number: float) -> str:
    return repr(round(float(number), 9))
