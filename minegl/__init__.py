"""An OpenGL terrain and blendmap renderer for 2D mining games."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minegl.errors import MineglError as MineglError
    from minegl.errors import MineglWarning as MineglWarning
    from minegl.files import SaveFile as SaveFile
    from minegl.files import load as load
    from minegl.files import read_state as read_state
    from minegl.files import save as save
    from minegl.world.blocks import NO_WALL as NO_WALL
    from minegl.world.blocks import Block as Block
    from minegl.world.blocks import Wall as Wall
    from minegl.world.light import Light as Light
    from minegl.world.theme import Theme as Theme
    from minegl.world.world import World as World
else:

    def __getattr__(name: str) -> object:
        # Names load on first use, so that `--help` skips NumPy and a World never touches OpenGL.
        if name not in _HOMES:
            raise AttributeError(f"module 'minegl' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"minegl.{_HOMES[name]}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})

    _HOMES = {
        "Block": "world.blocks",
        "Light": "world.light",
        "MineglError": "errors",
        "MineglWarning": "errors",
        "NO_WALL": "world.blocks",
        "SaveFile": "files",
        "Theme": "world.theme",
        "Wall": "world.blocks",
        "World": "world.world",
        "load": "files",
        "read_state": "files",
        "save": "files",
    }
    __all__ = sorted(_HOMES)
