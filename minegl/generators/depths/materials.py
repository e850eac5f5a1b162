"""The ids that `depths` makes. Its theme, textures/depths/theme.toml, gives them the same names."""

from enum import IntEnum

Block = IntEnum(
    "Block",
    {
        "AIR": 0, "EARTH": 1, "STONE": 2, "GOLD": 3, "OBSIDIAN": 4, "MYSTERY": 5, "TORCH": 6,
        "CLAY": 16, "SHALE": 17, "LIMESTONE": 18, "MOSSROCK": 19, "GNEISS": 20, "CRYSTAL": 21, "BASALT": 22,
        "MAGMA": 23, "BRICK": 24, "TIMBER": 25, "PLATFORM": 26, "LADDER": 27, "POST": 28, "RAIL": 29,
        "LANTERN": 30, "COLUMN": 31, "CART": 32, "HEADFRAME": 33, "RELIC": 34,
    },
)  # fmt: skip

Wall = IntEnum(
    "Wall",
    {
        "EARTH": 0, "STONE": 1, "GOLD": 2, "OBSIDIAN": 3, "FLOWSTONE": 4, "CRYSTAL": 5, "BASALT": 6,
        "MOSS": 7, "DAMP": 8, "SOOT": 9, "SCORCH": 10, "BRICK": 11, "PLANK": 12,
    },
)  # fmt: skip
