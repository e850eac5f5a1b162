"""`minegl export`: a world's blendmaps as PNG, with no OpenGL."""

import atexit
import gc
from argparse import ArgumentParser, Namespace
from pathlib import Path

from minegl.cli.options import add_world, numbers, open_world


def configure(parser: ArgumentParser) -> None:
    add_world(parser)
    add = parser.add_argument
    add("-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to write to")
    add("--region", metavar="X,Y,W,H", type=numbers(int, "0,0,64,64"), help="only this part, in blocks")
    add("--chunks", action="store_true", help="also write each 8x8 chunk, as chunks/CX_CY.png")
    add("--pad", metavar="N", type=int, default=0, help="give each chunk N blocks of its neighbours")
    add("--scale", metavar="N", type=int, default=1, help="texels a block, filtered (default: 1)")
    add(
        "--layout",
        choices=("rgb", "rgba", "gray"),
        default="rgb",
        help="rgb: earth is the rest (the default); rgba: Unity, Godot; gray: an image a wall, for Unreal",
    )
    add("--bundle", action="store_true", help="add the textures, the block grid and the overland")


def run(options: Namespace) -> None:
    from tqdm import tqdm

    from minegl.files import export_blendmaps

    atexit.register(gc.freeze)  # collecting numba's objects on the way out would take a tenth of the run
    world = open_world(options)
    shape = "exporting {percentage:3.0f}% |{bar}| {remaining} left"
    with tqdm(total=1000, bar_format=shape, delay=0.5, leave=False, disable=None) as bar:
        files = export_blendmaps(
            world,
            options.output,
            region=options.region,
            chunks=options.chunks,
            pad=options.pad,
            scale=options.scale,
            layout=options.layout,
            bundle=options.bundle,
            progress=lambda done: bar.update(int(done * 1000) - bar.n),
        )
    print(f"wrote {len(files):,} files to {options.output}")
