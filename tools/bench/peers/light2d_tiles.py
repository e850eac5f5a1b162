"""pygame-light2d: shadowed lights over one picture, with a light map of a quarter of its size each way."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from tools.bench.timing import LIGHT_RADIUS, PILLARS, light_places, rounds, serve


def main(folder: Path, zoom: int, width: int, height: int) -> None:
    os.environ |= {"SDL_VIDEODRIVER": "offscreen", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    import pygame
    import pygame_light2d as light2d

    def pixel(x: float, y: float) -> tuple[float, float]:
        return width / 2 + x * zoom, height / 2 + y * zoom

    pygame.init()
    engine = light2d.LightingEngine((width, height), (width, height), (width // 4, height // 4))
    for x, y in PILLARS:
        engine.hulls.append(
            light2d.Hull([pixel(x, y), pixel(x + 1, y), pixel(x + 1, y + 1), pixel(x, y + 1)])
        )
    # The picture does not change, so it is drawn only once.
    wall = engine.load_texture(str(folder / "101.png"))
    engine.render_texture(
        wall, light2d.BACKGROUND, pygame.Rect(0, 0, width, height), pygame.Rect(0, 0, zoom, zoom)
    )

    def with_lights(count: int) -> Callable[[int], None]:
        def frame(index: int) -> None:
            places = light_places(index, count)
            engine.lights = [light2d.PointLight(pixel(x, y), 1.0, LIGHT_RADIUS * zoom) for x, y in places]
            engine.render()
            engine.ctx.finish()

        return frame

    serve(**{str(count): rounds(with_lights(count), 10) for count in (1, 20)})


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))
