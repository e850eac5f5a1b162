"""Four walls' weights written and read as one would with only NumPy and Pillow, at Pillow's defaults."""

from pathlib import Path

import numpy as np
from PIL import Image

WALLS = "earth", "stone", "gold", "obsidian"


def write(weights: np.ndarray, folder: Path, layout: str) -> None:
    folder.mkdir(exist_ok=True)
    if layout == "gray":
        for wall, name in enumerate(WALLS):
            Image.fromarray(weights[..., wall]).save(folder / f"{name}.png")
    else:
        Image.fromarray(weights if layout == "rgba" else weights[..., 1:]).save(folder / "splat.png")


def read(folder: Path, layout: str) -> tuple[np.ndarray, np.ndarray]:
    """The weights, which add to exactly 255, and each cell's heaviest wall."""
    if layout == "gray":
        shares = np.dstack([np.asarray(Image.open(folder / f"{name}.png")) for name in WALLS])
    else:
        shares = np.asarray(Image.open(folder / "splat.png"))
    shares = shares.astype(np.float32)
    if layout == "rgb":
        shares = np.dstack([np.maximum(255 - shares.sum(axis=2), 0), shares])
    shares *= 255 / np.maximum(shares.sum(axis=2, keepdims=True), 1)
    weights = np.rint(shares).astype(np.uint8)
    walls = weights.argmax(axis=2, keepdims=True)
    lost_in_rounding = 255 - weights.sum(axis=2, keepdims=True, dtype=np.uint8)
    np.put_along_axis(weights, walls, np.take_along_axis(weights, walls, 2) + lost_in_rounding, 2)
    return weights, walls[..., 0]
