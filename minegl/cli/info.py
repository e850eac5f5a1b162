"""`minegl info`: what to put in a bug report."""

import platform
from argparse import ArgumentParser, Namespace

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
    """It takes no options."""


def run(options: Namespace) -> None:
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
    for name, fact in facts.items():
        print(f"{name:16} {fact}")
