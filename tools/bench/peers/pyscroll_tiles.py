"""pyscroll on pygame-ce: plain tiles, and then the same under a smooth light map."""

import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from tools.bench.timing import MAP, rounds, scrolled, serve

MARGIN = 128  # pixels of light map that are scaled ahead of the view


def main(folder: Path, zoom: int, width: int, height: int) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    import pygame
    import pyscroll

    screen = pygame.display.set_mode((width, height))
    tiles = np.load(folder / "tiles.npy").tolist()
    images = {int(path.stem): pygame.image.load(path).convert() for path in folder.glob("*.png")}

    class Tiles(pyscroll.data.PyscrollDataAdapter):  # type: ignore[misc]
        tile_size, map_size, visible_tile_layers = (zoom, zoom), (MAP, MAP), (0,)

        def reload_data(self) -> None: ...

        def get_animations(self) -> tuple[()]:
            return ()

        def _get_tile_image(self, x: int, y: int, layer: int) -> Any:
            return images[tiles[y][x]] if 0 <= x < MAP and 0 <= y < MAP else None

    layer = pyscroll.BufferedRenderer(Tiles(), (width, height))
    light = pygame.surfarray.make_surface(np.load(folder / "light.npy").swapaxes(0, 1)).convert()
    scaled, covered = light, pygame.Rect()

    def plain(index: int) -> pygame.Rect:
        x, y = scrolled(index, zoom)
        layer.center((x * zoom, y * zoom))
        layer.draw(screen, screen.get_rect())
        return screen.get_rect(center=(x * zoom, y * zoom))

    def lit(index: int) -> None:
        nonlocal scaled, covered
        view = plain(index)
        if not covered.contains(view):
            wanted = view.inflate(2 * MARGIN, 2 * MARGIN)
            cells = pygame.Rect([side // zoom for side in wanted]).clip(light.get_rect())
            covered = pygame.Rect([side * zoom for side in cells])
            scaled = pygame.transform.smoothscale(light.subsurface(cells), covered.size)
        screen.blit(scaled, (covered.x - view.x, covered.y - view.y), special_flags=pygame.BLEND_RGB_MULT)

    serve(plain=rounds(plain, 400), lit=rounds(lit, 400))


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
