"""What blocks and walls there are, and how they look."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from os import PathLike
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.colours import Colour, rgb_list, store_as_rgb
from minegl.errors import BadValue, suggest, whole_number
from minegl.theme.blocks import NO_WALL, Block, Grid
from minegl.theme.decor import DecorType
from minegl.theme.liquids import Liquids
from minegl.theme.lookup import DEFAULT_THEME, built_in_themes, means_built_in
from minegl.theme.materials import BlockType, WallType
from minegl.theme.sky import MAX_EXPOSURE, NOON, Keyframe, Sky, interpolate, usual_day
from minegl.theme.theme_file import read_theme
from minegl.theme.tiles.choosing import TileChooser
from minegl.theme.wall_heights import WallHeights, wall_heights


@dataclass(frozen=True, eq=False)
class Theme:
    """Read from a theme.toml. Use `dataclasses.replace` for a variation, such as another sharpness."""

    path: Path
    blocks: Mapping[int, BlockType]
    """By id. Air is not among them."""
    walls: tuple[WallType, ...]
    liquids: Liquids
    sky: Sky
    daylight: Colour
    """At noon."""
    ambient: tuple[Colour, ...]
    """The light where there is no other: one colour for the ground, and then one for each further depth."""
    exposure: float
    """Multiplies all light."""
    overland: tuple[int, int]
    """The blocks of its low and its high cubes."""
    sharpness: float
    """Of wall transitions, from 0, the plain weighted sum, to 1."""
    pixel_art: bool
    ambient_cycles: bool
    """Whether the ambient colours start again, from the second, once they have all been passed."""
    day: tuple[Keyframe, ...]
    """With none, the day is an ordinary one that has this theme's noon."""
    decor: tuple[DecorType, ...]
    """In the order of painting."""
    extended: tuple[Path, ...]
    """The files of the themes that it extends, nearest first."""
    has_overland: bool = True
    """Whether the overland and the far ranges are drawn."""

    def __post_init__(self) -> None:
        store_as_rgb(self, "daylight")
        object.__setattr__(self, "ambient", rgb_list(self.ambient))
        if not 0 <= self.sharpness <= 1:
            raise BadValue(f"sharpness must be from 0 to 1, not {self.sharpness}")
        if not 0 <= self.exposure <= MAX_EXPOSURE:
            raise BadValue(f"exposure must be from 0 to {MAX_EXPOSURE}, not {self.exposure}")

    @staticmethod
    def load(path: str | PathLike[str]) -> "Theme":
        """Read a folder's theme.toml, or that file itself, and every image that it names."""
        return Theme(**read_theme(Path(path), decode=True))

    @staticmethod
    def built_in(name: str = DEFAULT_THEME) -> "Theme":
        return _built_in(name)

    @staticmethod
    def of(theme: "AnyTheme") -> "Theme":
        """What a `theme=` argument stands for: a theme, its folder, or the name of a built-in one."""
        if theme is None:
            return Theme.built_in()
        if isinstance(theme, str) and means_built_in(theme, Path()):
            return Theme.built_in(theme)
        return theme if isinstance(theme, Theme) else Theme.load(theme)

    def block_id(self, block: int | str) -> int:
        """The id of a block that is given by id or by name, in any letter case."""
        if isinstance(block, str):
            return _find(block, self.block_ids, "block")
        if whole_number(block) != Block.AIR and block not in self.blocks:
            known = ", ".join(f"{number} {name}" for name, number in self.block_ids.items())
            raise BadValue(f"{block} is no block of this theme; it has {known}")
        return whole_number(block)

    def wall_id(self, wall: int | str | None) -> int:
        """The id of a wall that is given by id or by name. None is no wall."""
        if isinstance(wall, str):
            return _find(wall, self.wall_ids, "wall")
        if wall is not None and wall != NO_WALL and not 0 <= whole_number(wall) < len(self.walls):
            raise BadValue(f"{wall} is no wall of this theme; use 0 to {len(self.walls) - 1}, or None")
        return NO_WALL if wall is None else whole_number(wall)

    def liquid_id(self, liquid: int | str | None) -> int:
        """The id of a liquid that is given by id or by name. None is no liquid."""
        if isinstance(liquid, str):
            return _find(liquid, self.liquids.ids, "liquid")
        if liquid is not None and whole_number(liquid) not in self.liquids.ids.values():
            known = ", ".join(f"{number} {name}" for name, number in self.liquids.ids.items())
            raise BadValue(f"{liquid} is no liquid of this theme; it has {known}")
        return whole_number(liquid or 0)

    def files(self) -> Iterator[Path]:
        """The theme file, those that it extends, and every image that is in use."""
        yield self.path
        yield from self.extended
        materials: list[BlockType | WallType | DecorType] = [*self.blocks.values(), *self.walls, *self.decor]
        for texture in (self.sky.image, *(material.texture for material in materials)):
            if texture:
                yield from texture.files()
        yield from (layer.image.path for layer in self.sky.layers)
        for block in self.blocks.values():
            yield from block.tiles.files() if block.tiles else ()
        for liquid in self.liquids.values():
            yield from (picture.path for picture in liquid.pictures)

    def at_hour(self, hour: float) -> Keyframe:
        """The sky and the daylight at an hour from 0 to 24."""
        return _at_hour(self, hour)

    @cached_property
    def keyframes(self) -> list[Keyframe]:
        """Those of `day` with noon, or those of an ordinary day."""
        noon = Keyframe(NOON, self.sky.zenith, self.sky.horizon, self.daylight)
        return [*self.day, noon] if self.day else usual_day(noon)  # Of two at one hour, the first counts.

    @cached_property
    def wall_heights(self) -> list[WallHeights]:
        """For each wall, what it competes with the others by."""
        return [wall_heights(self.walls, index) for index in range(len(self.walls))]

    @cached_property
    def tile_chooser(self) -> TileChooser:
        return TileChooser({block.id: block.tiles for block in self.blocks.values() if block.tiles})

    @cached_property
    def block_ids(self) -> Mapping[str, int]:
        return {"air": 0} | {block.name: block.id for block in self.blocks.values()}

    @cached_property
    def wall_ids(self) -> Mapping[str, int]:
        return {wall.name: wall.id for wall in self.walls} | {"none": NO_WALL}

    @cached_property
    def prop_reach(self) -> int:
        """The most cells that any prop's image reaches past the cell that holds it."""
        return max(max(block.size[0] // 2, block.size[1] - 1) for block in self.blocks.values())

    # Tables of 256 rows, to index with a grid of blocks.

    @cached_property
    def solid(self) -> NDArray[np.bool_]:
        return self._table([block.solid for block in self.blocks.values()]).astype(bool)

    @cached_property
    def opaque(self) -> NDArray[np.bool_]:
        return self._table([block.opaque for block in self.blocks.values()]).astype(bool)

    @cached_property
    def platforms(self) -> NDArray[np.bool_]:
        return self._table([block.platform for block in self.blocks.values()]).astype(bool)

    @cached_property
    def ladders(self) -> NDArray[np.bool_]:
        return self._table([block.ladder for block in self.blocks.values()]).astype(bool)

    @cached_property
    def footholds(self) -> NDArray[np.bool_]:
        """The blocks that may stop a fall."""
        return self.solid | self.platforms | self.ladders

    @cached_property
    def large_props(self) -> NDArray[np.bool_]:
        return self._table([block.size != (1, 1) for block in self.blocks.values()]).astype(bool)

    @cached_property
    def animated(self) -> NDArray[np.bool_]:
        return self._table([block.texture.frame_count > 1 for block in self.blocks.values()]).astype(bool)

    @cached_property
    def tiled(self) -> NDArray[np.bool_]:
        return self._table([bool(block.tiles) for block in self.blocks.values()]).astype(bool)

    @cached_property
    def rock_ids(self) -> Grid:
        """An opaque block's own id, and 0 for the rest."""
        return np.arange(256, dtype=np.uint8) * self.opaque

    @cached_property
    def still_prop_ids(self) -> Grid:
        """The id of a block that is not opaque, animated or tiled, and 0 for the rest."""
        is_still_prop = ~(self.opaque | self.animated | self.tiled) & (self.map_colours[:, 3] > 0)
        return np.arange(256, dtype=np.uint8) * is_still_prop

    @cached_property
    def wall_shadows(self) -> Grid:
        """The strength of a block's shadow on the wall, from 0 to 255."""
        return self._table([round(255 * block.bevel) * block.opaque for block in self.blocks.values()])

    @cached_property
    def wall_behind(self) -> Grid:
        return self._table([block.wall for block in self.blocks.values()])

    @cached_property
    def glow(self) -> Grid:
        return self._table([block.glow for block in self.blocks.values()])

    @cached_property
    def flames(self) -> NDArray[np.bool_]:
        """The blocks that glow and are not solid, such as torches. Their light casts shadows."""
        return np.asarray(self.glow.any(axis=1) & ~self.solid)

    @cached_property
    def map_colours(self) -> Grid:
        """RGBA; air is transparent."""
        return self._table([(*block.colour, 255) for block in self.blocks.values()])

    def _table(self, values: list[Any]) -> Grid:
        table = np.zeros((256, *np.shape(np.array(values))[1:]), np.uint8)
        table[list(self.blocks)] = values
        return table


@lru_cache(maxsize=4)  # Several passes ask in each frame.
def _at_hour(theme: Theme, hour: float) -> Keyframe:
    return interpolate(theme.keyframes, hour)


AnyTheme: TypeAlias = Theme | str | PathLike[str] | None


def theme_with_walls(names: Iterable[str]) -> Theme:
    """For a file that lists its theme's walls: the built-in theme that has them, or that theirs extends."""
    usual, listed = Theme.built_in(), set(names)
    if listed <= usual.wall_ids.keys():  # The other themes need not be read.
        return usual
    themes = (Theme.built_in(name) for name in built_in_themes() if name != DEFAULT_THEME)
    return next((theme for theme in themes if all(wall.name in listed for wall in theme.walls)), usual)


@cache
def _built_in(name: str) -> Theme:
    if name not in (themes := built_in_themes()):
        raise BadValue(f"there is no built-in theme {name!r}; {suggest(name, themes)}")
    return Theme(**read_theme(themes[name], decode=False))


def _find(name: str, ids: Mapping[str, int], kind: str) -> int:
    if (key := name.strip().lower()) not in ids:
        raise BadValue(f"this theme has no {kind} {name!r}; {suggest(name, ids)}")
    return ids[key]
