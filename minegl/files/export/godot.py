"""A Godot project of an export's sky, walls, blocks, collision and objects.

It is written for Godot 3, and keeps to what Godot 4 converts by itself: no import settings, no hints on
uniforms, shaders as resources, and scripts that use nothing of GDScript but its simplest parts.
"""

import re
from pathlib import Path

import numpy as np

from minegl.colours import unit_colour
from minegl.errors import BadValue
from minegl.files.atomic import replacing
from minegl.files.export.godot_collision import collision_scene
from minegl.files.export.godot_objects import objects_scene
from minegl.files.export.godot_text import ZOOM
from minegl.files.export.portable import Shader, fill_template
from minegl.rect import Rect
from minegl.theme.blocks import Grid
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


def drawn_blocks(world: World, area: Rect) -> Grid:
    """The pixels of CELLS, as templates/blocks.glsl describes them."""
    cells = world.drawn_cells(area)
    return np.dstack([cells.blocks, cells.grids.get("parts", np.zeros_like(cells.blocks)), cells.shapes])


def scene_files(world: World, region: Rect, walls: Shader, blocks: Shader) -> dict[str, str]:
    """The text of each file."""
    images = dict.fromkeys([*walls.uniforms.values(), *blocks.uniforms.values()])
    ids = {file: number for number, file in enumerate(images, 7)}  # The scene's template uses 1 to 6.

    def uniforms(shader: Shader) -> str:
        return "\n".join(
            f"shader_param/{name} = ExtResource( {ids[file]} )" for name, file in shader.uniforms.items()
        )

    ground = world.ground - region.y
    camera_row = ground + 4 if 0 <= ground < region.height else region.height // 2
    scene = fill_template(
        "godot_scene.tscn",
        textures="\n".join(
            f'[ext_resource path="res://{file}" type="Texture" id={ids[file]}]' for file in ids
        ),
        wall_uniforms=uniforms(walls),
        block_uniforms=uniforms(blocks),
        zoom=ZOOM,
        width=region.width,
        height=region.height,
        sky_start=-SKY_MARGIN,
        sky_right=region.width + SKY_MARGIN,
        sky_bottom=region.height + SKY_MARGIN,
        camera=f"{ZOOM * region.width // 2}, {ZOOM * camera_row}",
    )
    return {
        "godot/world.tscn": scene,
        "godot/camera.gd": fill_template("godot_camera.gd"),
        "godot/collision.tscn": collision_scene(world, region),
        "godot/objects.tscn": objects_scene(world, region),
        "godot/object.gd": fill_template("godot_object.gd"),
        "godot/sky.tres": _resource(_sky(world, region), "blend_mix", "sky_colour(in_blocks.y)"),
        "godot/walls.tres": _resource(walls.glsl, "blend_mix", "wall_colour(in_blocks, pixel)"),
        "godot/blocks.tres": _resource(
            blocks.glsl, "blend_premul_alpha", "block_colour(in_blocks, pixel, TIME)"
        ),
    }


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


def _sky(world: World, region: Rect) -> str:
    sky, inside = world.theme.sky, region & world.bounds
    colours = {"zenith": sky.zenith, "horizon": sky.horizon, "deep": sky.deep}
    return fill_template(
        "godot_sky.glsl",
        ground=world.ground - region.y,
        lowest=world.skyline(inside.x, inside.right).max() - region.y,
        **{name: ", ".join(f"{part:.4f}" for part in unit_colour(one)) for name, one in colours.items()},
    )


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
