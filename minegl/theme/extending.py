"""Reads a theme.toml and those that it extends, and merges them into one table."""

import tomllib
from pathlib import Path
from typing import Any

from minegl.errors import MineglError, suggest
from minegl.theme.lookup import built_in_themes, means_built_in, theme_file
from minegl.theme.table import Table


def read_tables(path: Path, *, decode: bool) -> tuple[Table, tuple[Path, ...]]:
    """The merged table of a theme's folder or file, and the other files that went into it."""
    path = theme_file(path)
    if not path.is_file():
        raise MineglError(f"there is no theme at {path}; `minegl theme DIR` makes one; {_built_in_names()}")
    chain = [_read_file(path)]
    while "extends" in chain[-1].values:
        base = _base_of(chain[-1])
        if any(base.samefile(table.path) for table in chain):
            chain[-1].fail("extends", f"{base} leads back to this file; a theme cannot extend itself")
        chain.append(_read_file(base))

    values: dict[str, Any] = {}
    sources: dict[str, Path] = {}
    for table in reversed(chain):
        _remove(values, table)
        own = {key: value for key, value in table.values.items() if key not in ("extends", "remove")}
        _merge(values, own, "", table.path, sources)
    return Table(chain[0].path, "", values, decode, sources), tuple(table.path for table in chain[1:])


def _read_file(path: Path) -> Table:
    try:
        return Table(path.absolute(), "", tomllib.loads(path.read_text("utf-8-sig")), False, {})
    except UnicodeDecodeError:
        raise MineglError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise MineglError(f"{path}: {error}") from error


def _base_of(table: Table) -> Path:
    name = table.get("extends", None, (str,), "a built-in theme's name or a folder, in quotes")
    if means_built_in(name, table.path.parent):
        return built_in_themes()[name]
    path = theme_file(table.path.parent / name.replace("\\", "/"))
    if not path.is_file():
        table.fail("extends", f"there is no theme at {path}; {_built_in_names()}")
    return path


def _built_in_names() -> str:
    return f"the built-in themes are: {', '.join(built_in_themes())}"


def _remove(inherited: dict[str, Any], table: Table) -> None:
    """Take out the entries that a file lists under `remove`."""
    for name in table.get("remove", [], (list,), 'a list of keys, such as ["blocks.torch"]'):
        holder: Any = inherited
        prefix = ""
        for part in str(name).split("."):
            parent = holder if isinstance(holder, dict) else {}
            key = _same_key(parent, part, prefix)
            if key not in parent:
                table.fail("remove", f"this theme inherits no {name!r}; {suggest(part, parent)}")
            holder, prefix = parent[key], f"{prefix}{key}."
        del parent[key]


def _merge(
    values: dict[str, Any], own: dict[str, Any], prefix: str, path: Path, sources: dict[str, Path]
) -> None:
    """Lay one file's table over `values`, and note the file in `sources`. A list is replaced whole."""
    inherited = {key: value for key, value in values.items() if key not in own}
    for given, value in own.items():
        key = _same_key(inherited, given, prefix)
        sources[prefix + key] = path
        if isinstance(value, dict):
            if not isinstance(values.get(key), dict):
                values[key] = {}
            _merge(values[key], value, f"{prefix}{key}.", path, sources)
        else:
            values[key] = value


def _same_key(values: dict[str, Any], key: str, prefix: str) -> str:
    """The key as `values` spells it. The name in a heading such as [blocks.NAME] has any letter case."""
    names = [name for name, value in values.items() if isinstance(value, dict) and prefix.count(".") == 1]
    return next((name for name in names if name.lower() == key.lower()), key)
