"""Finds a project's levels, and chooses those that make the world."""

import json
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from minegl.errors import MineglError
from minegl.files.notices import listed, notice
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
    def depth(self) -> int:
        return int(self.node.get("worldDepth", 0))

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
    """The level of that name. For a world's name, or none, those at the depth that covers the most."""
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
    areas = Counter[int]()
    for level in levels:
        areas[level.depth] += level.pixels.area
    main_depth = max(areas, key=lambda depth: (areas[depth], -abs(depth)))
    joined = [level for level in levels if level.depth == main_depth]
    others = [level.full_name for level in levels if level.depth != main_depth]
    is_one_plan = len({level.world for level in levels}) == 1 and levels[0].has_place
    if len(levels) > 1 and not (is_one_plan and _lie_side_by_side(joined, may_be_apart=bool(others))):
        names = listed([level.full_name for level in levels], MOST_LISTED)
        raise MineglError(f"{path} has levels that do not lie side by side; pick one with --level: {names}")
    if others:
        notice(f"{path}: levels at other depths are left out; --level opens one: {listed(others)}")
    return joined


def _named(path: Path, levels: list[Level], name: str, worlds: list[str]) -> list[Level]:
    wanted = name.strip().lower()
    found = [level for level in levels if wanted in (level.name.lower(), level.full_name.lower())]
    if not found and wanted in filter(None, map(str.lower, worlds)):
        found = [level for level in levels if level.world.lower() in (wanted, "")]
    if not found:
        names = listed([level.full_name for level in levels], MOST_LISTED)
        raise MineglError(f"{path} has no level {name!r}; choose from {names}")
    return found


def _lie_side_by_side(levels: list[Level], *, may_be_apart: bool) -> bool:
    """Whether none overlaps another, and shared edges join them all.

    They may be apart where a room at another depth could be the way from one to the next.
    """
    boxes = np.array([level.pixels for level in levels], np.int64)
    # Each level is compared only with those that start within its own span, along the less crowded axis.
    axis = max((0, 1), key=lambda axis: np.ptp(boxes[:, axis]) / max(boxes[:, axis + 2].mean(), 1))
    boxes = boxes[boxes[:, axis].argsort()]
    starts, ends = boxes[:, :2], boxes[:, :2] + boxes[:, 2:]
    neighbours: list[list[int]] = [[] for _ in levels]
    for one, stop in enumerate(np.searchsorted(starts[:, axis], ends[:, axis], "right")):
        near = slice(one + 1, stop)
        shared = np.minimum(ends[near], ends[one]) - np.maximum(starts[near], starts[one])
        if (shared.min(axis=1) > 0).any():
            return False
        # Levels that meet only at a corner share no length on either axis.
        touching = np.flatnonzero((shared.min(axis=1) == 0) & shared.any(axis=1))
        for other in (one + 1 + touching).tolist():
            neighbours[one].append(other)
            neighbours[other].append(one)
    reached, waiting = {0}, [0]
    while waiting:
        found = set(neighbours[waiting.pop()]) - reached
        reached |= found
        waiting += found
    return may_be_apart or len(reached) == len(levels)
