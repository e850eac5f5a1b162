"""`minegl export`: a world's blendmaps as PNG, with no OpenGL."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from minegl.cli.options import LAYOUTS, add_world, numbers, open_world
from minegl.cli.progress import progress_bar


def configure(parser: ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to write to")
    add("--region", metavar="X,Y,W,H", type=numbers(int, "0,0,64,64"), help="only this part, in blocks")
    add("--chunks", action="store_true", help="also write each 8x8 chunk, as chunks/CX_CY.png")
    add("--pad", metavar="N", type=int, default=0, help="give each chunk N blocks of its neighbours")
    add("--scale", metavar="N", type=int, help="texels a block (default: the world's blend scale)")
    add(
        "--layout",
        choices=LAYOUTS,
        default="rgb",
        help="rgb: earth is the rest (the default); rgba: Unity, Godot; gray: an image a wall, for Unreal",
    )
    add("--bundle", action="store_true", help="add textures, the wall mix as GLSL, blocks and objects")
    add("--godot", action="store_true", help="add a Godot project, with collision and objects")


def run(options: Namespace) -> None:
    from minegl.files import export_blendmaps

    world = open_world(options)
    with progress_bar("exporting") as progress:
        files = export_blendmaps(
            world,
            options.output,
            region=options.region,
            chunks=options.chunks,
            pad=options.pad,
            scale=options.scale,
            layout=options.layout,
            bundle=options.bundle,
            godot=options.godot,
            progress=progress,
        )
    print(f"wrote {len(files):,} files to {options.output}")
