"""`minegl info`: what to put in a bug report, or what a save or a map holds."""

import platform
from argparse import ArgumentParser, Namespace
from collections import Counter

from minegl.cli.options import add_world, open_world
from minegl.errors import MineglError

PACKAGES = (
    "minegl",
    "moderngl",
    "moderngl-window",
    "pyglet",
    "numpy",
    "numba",
    "opensimplex",
    "pyrr",
    "pillow",
)


def configure(parser: ArgumentParser) -> None:
    add_world(parser)


def run(options: Namespace) -> None:
    is_about_a_world = any(value is not None for name, value in vars(options).items() if name != "command")
    for name, fact in (_world_facts(options) if is_about_a_world else _system_facts()).items():
        print(f"{name:16} {fact}")


def _world_facts(options: Namespace) -> dict[str, str]:
    from minegl.files.notices import listed

    world = open_world(options, quiet=True)
    kinds = Counter(one.kind for one in world.objects).most_common()
    by_kind = listed(
        [f"{count:,} {kind!r}" if kind else f"{count:,} of no kind" for kind, count in kinds], 12
    )
    return {
        "size": f"{world.width}x{world.height or 'inf'}",
        "seed": repr(world.seed),
        "ground": f"row {world.ground}",
        "blend scale": str(world.blend_scale),
        "objects": f"{len(world.objects):,}: {by_kind}" if kinds else "none",
    }


def _system_facts() -> dict[str, str]:
    from importlib.metadata import version

    from minegl import Headless

    facts = {package: version(package) for package in PACKAGES}
    facts |= {"Python": platform.python_version(), "system": platform.platform()}
    try:
        with Headless(1, 1) as screen:
            info = screen.ctx.info
            facts["OpenGL"] = info["GL_VERSION"]
            facts["driver"] = f"{info['GL_RENDERER']} ({info['GL_VENDOR']})"
            facts["largest texture"] = info["GL_MAX_TEXTURE_SIZE"]
    except MineglError as error:
        facts["OpenGL"] = str(error)
    return facts
