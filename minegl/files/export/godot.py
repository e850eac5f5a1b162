"""A Godot project of an export's sky, walls, blocks, collision and objects.

It is written for Godot 3, and keeps to what Godot 4 converts by itself: no import settings, no hints on
uniforms, shaders as resources, and scripts that use nothing of GDScript but its simplest parts.
"""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from minegl.colours import unit_colour
from minegl.errors import BadValue
from minegl.files.atomic import replacing
from minegl.files.export.godot_collision import collision_scene
from minegl.files.export.godot_objects import objects_scene
from minegl.files.export.godot_text import node, scene, vector
from minegl.files.export.portable import Shader, block_shader, fill_template, glsl_vector
from minegl.files.export.tiles import Tiles
from minegl.rect import Rect
from minegl.theme.blocks import Grid
from minegl.theme.materials import BlockType
from minegl.world.world import World

PROJECT, CELLS = "project.godot", "godot/cells.png"
MAX_SIDE = 16384  # texels of an image in Godot
SKY_MARGIN = 1024  # blocks by which the sky reaches past the region


def check_size(region: Rect, scale: int) -> None:
    """`scale` is the texels a block of the finest image."""
    if max(region.width, region.height) * scale > MAX_SIDE:
        raise BadValue(
            f"Godot takes at most {MAX_SIDE // scale:,} blocks a side, not {region.width}x{region.height}; "
            "ask for a smaller region"
        )


class Scene:
    """The files in godot/."""

    def __init__(self, world: World, region: Rect, walls: Shader) -> None:
        self._world, self._region = world, region
        self.images: dict[str, Image.Image] = {}
        self.grids: dict[str, tuple[int, Callable[[Rect], Grid]]] = {CELLS: (1, self._cells)}
        """Images of the region: for each, its texels a block, and a function that gives a band of it."""
        self.texts = {
            "godot/collision.tscn": collision_scene(world, region),
            "godot/objects.tscn": objects_scene(world, region),
            "godot/object.gd": fill_template("godot_object.gd"),
            "godot/camera.gd": fill_template("godot_camera.gd"),
        }
        self._ids: dict[tuple[str, str], int] = {}
        """Of the files that the scene uses, by their path and type."""
        self._materials: list[str] = []
        self._nodes = [node("World", "Node2D", None)]

        theme, shown = world.theme, self._blocks_shown()
        self._add_layer("Sky", self._sky(), "sky_colour(in_blocks.y)", margin=SKY_MARGIN)
        self._add_layer("Walls", walls, "wall_colour(in_blocks, pixel)", blend="blend_mix")
        untiled = [block for block in shown if not block.tiles] or [theme.blocks[min(theme.blocks)]]
        blocks = block_shader(theme, untiled, region, "godot/block", CELLS)
        self._add_layer("Blocks", blocks, "block_colour(in_blocks, pixel, TIME)")
        if any(block.tiles for block in shown):
            self._add_tiles()
        for name in "Collision", "Objects":
            instance = self._file(f"godot/{name.lower()}.tscn", "PackedScene")
            self._nodes.append(f'[node name="{name}" parent="." instance={instance}]\n')
        self._add_camera()
        files = [
            f'[ext_resource path="res://{path}" type="{kind}" id={number}]'
            for (path, kind), number in self._ids.items()
        ]
        self.texts["godot/world.tscn"] = scene(files + self._materials + self._nodes)

    def _file(self, path: str, kind: str) -> str:
        """The text by which the scene refers to a file."""
        return f"ExtResource( {self._ids.setdefault((path, kind), len(self._ids) + 1)} )"

    def _add_layer(
        self, name: str, shader: Shader, colour: str, blend: str = "blend_premul_alpha", margin: int = 0
    ) -> None:
        """Add a rectangle over the region, which a shader fills. `colour` is the call for one pixel."""
        path, number = f"godot/{name.lower()}.tres", len(self._materials) + 1
        self.texts[path] = _resource(shader.glsl, blend, colour)
        self.images |= shader.images
        material = (
            f'[sub_resource type="ShaderMaterial" id={number}]\nshader = {self._file(path, "Shader")}\n'
        )
        for uniform, file in shader.uniforms.items():
            material += f"shader_param/{uniform} = {self._file(file, 'Texture')}\n"
        self._materials.append(material)
        start, right, bottom = -margin, self._region.width + margin, self._region.height + margin
        corners = f"{start}, {start}, {right}, {start}, {right}, {bottom}, {start}, {bottom}"
        self._nodes.append(
            node(
                name,
                "Polygon2D",
                ".",
                material=f"SubResource( {number} )",
                scale=vector(1, 1),  # The corners are in blocks, as the shader wants them.
                polygon=f"PoolVector2Array( {corners} )",
            )
        )

    def _add_tiles(self) -> None:
        check_size(self._region, 2)
        tiles, files = Tiles(self._world), ("godot/lower_tiles.png", "godot/upper_tiles.png")
        self.grids |= {file: (2, partial(tiles.texels, layer)) for layer, file in enumerate(files)}
        shader = tiles.shader(self._region, "godot/tile", *files)
        self._add_layer("Tiles", shader, "tile_colour(in_blocks, pixel, TIME)")

    def _add_camera(self) -> None:
        region = self._region
        ground = self._world.ground - region.y
        position = vector(region.width / 2, ground + 4 if 0 <= ground < region.height else region.height // 2)
        script = self._file("godot/camera.gd", "Script")
        self._nodes.append(node("View", "Camera2D", ".", position=position, current="true", script=script))

    def _blocks_shown(self) -> list[BlockType]:
        """A large prop or a tile may reach into the region from outside it."""
        world, counts = self._world, np.zeros(256, np.intp)
        for band in self._region.grown(max(world.theme.prop_reach, 1)).bands():
            counts += np.bincount(world.blocks(*band).ravel(), minlength=256)
        return [block for block in world.theme.blocks.values() if counts[block.id]]

    def _cells(self, area: Rect) -> Grid:
        """The pixels of CELLS, as templates/blocks.glsl describes them. Tiled blocks are left out."""
        cells = self._world.drawn_cells(area)
        blocks = cells.blocks * ~self._world.theme.tiled.take(cells.blocks)
        return np.dstack([blocks, cells.grids.get("parts", np.zeros_like(blocks)), cells.shapes])

    def _sky(self) -> Shader:
        world, region = self._world, self._region
        sky, inside = world.theme.sky, region & world.bounds
        colours = {"zenith": sky.zenith, "horizon": sky.horizon, "deep": sky.deep}
        glsl = fill_template(
            "godot_sky.glsl",
            ground=world.ground - region.y,
            lowest=world.skyline(inside.x, inside.right).max() - region.y,
            **{name: glsl_vector(*unit_colour(colour)) for name, colour in colours.items()},
        )
        return Shader(glsl, {}, {})


def start_project(world: World, folder: Path) -> list[Path]:
    """Write the project and its main scene, unless the folder is a project already. Gives what it wrote.

    Godot rewrites both, so they are the user's from then on, and no manifest lists them.
    """
    if (folder / PROJECT).exists():
        return []
    sky = ", ".join(f"{channel:.3g}" for channel in unit_colour(world.theme.sky.horizon))
    texts = {
        "main.tscn": fill_template("godot_main.tscn"),
        PROJECT: fill_template("godot_project.cfg", sky=sky),
    }
    missing = {folder / name: text for name, text in texts.items() if not (folder / name).exists()}
    for path, text in missing.items():
        with replacing(path) as file:
            file.write(text.encode())
    return list(missing)


def _resource(glsl: str, blend: str, colour: str) -> str:
    """A shader in Godot's language, which in version 3 has no `u` after a number and no sum as a length."""
    code = re.sub(r"\b(0x[0-9A-F]+|\d+)u\b", lambda number: _unsigned(int(number[1], 0)), glsl)
    if planes := re.search(r"const int PLANES = (\d+);", code):
        code = code.replace("[3 * PLANES]", f"[{3 * int(planes[1])}]")
    code = code.replace("\\", "\\\\").replace('"', '\\"')
    return fill_template("godot_shader.tres", blend=blend, functions=code, colour=colour)


def _unsigned(number: int) -> str:
    """Godot 3 reads every whole number as a signed one."""
    return f"uint({number - 2**32 if number >= 2**31 else number})"
