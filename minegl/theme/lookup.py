"""Finds a theme by its folder or by the name of a built-in one."""

from pathlib import Path

from minegl.assets import TEXTURES

FILE_NAME = "theme.toml"
DEFAULT_THEME = "classic"


def built_in_themes() -> dict[str, Path]:
    """The file of each, by name."""
    others = {path.parent.name: path for path in sorted(TEXTURES.glob(f"*/{FILE_NAME}"))}
    return {DEFAULT_THEME: TEXTURES / FILE_NAME} | others


def theme_file(path: Path) -> Path:
    """A folder's theme.toml, or the path itself if it is no folder."""
    return path / FILE_NAME if path.is_dir() else path


def means_built_in(name: str, folder: Path) -> bool:
    """Whether a name that was given in this folder is a built-in theme's. A user's own theme comes first."""
    return name in built_in_themes() and not theme_file(folder / name).is_file()
