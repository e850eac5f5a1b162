"""Finds a project's levels, and chooses those that make the world."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

from minegl.errors import MineglError
from minegl.files.notices import listed
from minegl.rect import Rect

Node: TypeAlias = dict[str, Any]

LINEAR_LAYOUTS = ("LinearHorizontal", "LinearVertical")  # In these, levels have an order but no place.
MOST_LISTED = 40  # levels in a message


@dataclass(frozen=True, eq=False)
class Level:
    node: Node
    world: str
    """Its world's name, or "" in a project that has only one."""
    has_place: bool

    @property
    def name(self) -> str:
        return str(self.node["identifier"])

    @property
    def full_name(self) -> str:
        return f"{self.world}/{self.name}" if self.world else self.name

    @property
    def pixels(self) -> Rect:
        """Where it lies in its world."""
        return Rect(*(int(self.node[key]) for key in ("worldX", "worldY", "pxWid", "pxHei")))

    def layers(self, project: Path) -> list[Node]:
        """From the bottom up. They may be in a file of the level's own."""
        node = self.node
        if node.get("layerInstances") is None and node.get("externalRelPath"):
            file = project.parent / node["externalRelPath"].replace("\\", "/")
            if not file.is_file():
                raise MineglError(
                    f"{project} has its level {self.name} in {file}, which is missing; put it back"
                )
            node = read_json(file)
        return list(reversed(node["layerInstances"]))


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise MineglError(f"{path} is damaged, or is not from LDtk: {error}") from error


def choose_levels(path: Path, project: Node, name: str | None) -> list[Level]:
    """The level of that name. For a world's name, or none, all the levels, which must lie side by side."""
    worlds = project.get("worlds") or [project]
    levels = [
        Level(
            node,
            world["identifier"] if len(worlds) > 1 else "",
            world.get("worldLayout") not in LINEAR_LAYOUTS,
        )
        for world in worlds
        for node in world["levels"]
    ]
    if not levels:
        raise MineglError(f"{path} has no level; add one in LDtk")
    if name is not None:
        levels = _named(path, levels, name, [world.get("identifier", "") for world in worlds])
    if len(levels) > 1 and not _lie_side_by_side(levels):
        names = listed([level.full_name for level in levels], MOST_LISTED)
        raise MineglError(f"{path} has levels that do not lie side by side; pick one with --level: {names}")
    return levels


def _named(path: Path, levels: list[Level], name: str, worlds: list[str]) -> list[Level]:
    wanted = name.strip().lower()
    found = [level for level in levels if wanted in (level.name.lower(), level.full_name.lower())]
    if not found and wanted in filter(None, map(str.lower, worlds)):
        found = [level for level in levels if level.world.lower() in (wanted, "")]
    if not found:
        names = listed([level.full_name for level in levels], MOST_LISTED)
        raise MineglError(f"{path} has no level {name!r}; choose from {names}")
    return found


def _lie_side_by_side(levels: list[Level]) -> bool:
    """Whether they are in one world at one depth, none overlaps another, and shared edges join them all."""
    planes = {(level.world, level.node.get("worldDepth", 0)) for level in levels}
    if len(planes) > 1 or not levels[0].has_place:
        return False
    apart = [level.pixels for level in levels]
    reached = [apart.pop()]
    for number, area in enumerate(reached):  # The list grows as neighbours are found.
        if any((area & other).area for other in (*reached[number + 1 :], *apart)):
            return False
        # Levels that share only a corner have one pixel in common with the grown area.
        reached += [other for other in apart if (area.grown(1) & other).area > 1]
        apart = [other for other in apart if (area.grown(1) & other).area <= 1]
    return not apart
