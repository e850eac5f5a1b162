"""The classes of a Tiled project. A map holds only the members that differ from their class's defaults."""

from functools import cached_property
from pathlib import Path
from typing import Any

from minegl.files.maps.damage import explaining_damage
from minegl.files.maps.tiled.document import PROJECT_SUFFIX, parse_document
from minegl.files.maps.tiled.properties import read_value
from minegl.files.maps.tiled.tmx import Node

FOLDERS = 4  # The project is looked for in the map's own folder, and in those above it.


class Project:
    def __init__(self, map_path: Path) -> None:
        self._map_path = map_path

    def members(self, class_name: str) -> dict[str, Node]:
        """A class's members by name, each as a property that has its default value."""
        return self._classes.get(class_name, {}) if class_name else {}

    def with_defaults(self, value: Any, declared: Node) -> Any:
        """A property's value. If it is of a class, the members that it does not set are added."""
        if declared.get("type") != "class" or not isinstance(value, dict):
            return value
        members = self.members(declared.get("propertytype", ""))
        merged = _merged({name: read_value(member) for name, member in members.items()}, value)
        return {name: self.with_defaults(one, members.get(name, {})) for name, one in merged.items()}

    @cached_property
    def _classes(self) -> dict[str, dict[str, Node]]:
        folders = self._map_path.resolve().parents[:FOLDERS]
        files = next(filter(None, (sorted(folder.glob(f"[!.]*{PROJECT_SUFFIX}")) for folder in folders)), [])
        classes = {}
        for file in files:
            with explaining_damage(file, "Tiled"):
                for custom in parse_document(file, file.read_bytes()).get("propertyTypes", []):
                    # A project spells this key with a capital, and a map without.
                    classes[custom["name"]] = {
                        member["name"]: member | {"propertytype": member.get("propertyType", "")}
                        for member in custom.get("members", [])
                    }
        return classes


def _merged(defaults: Any, value: Any) -> Any:
    if not (isinstance(defaults, dict) and isinstance(value, dict)):
        return value
    return defaults | {name: _merged(defaults.get(name), one) for name, one in value.items()}
