"""Bloom and ColourGrade. They use nothing but what `Effect` offers to every user."""

from functools import cache

from minegl.assets import SHADERS
from minegl.colours import AnyColour, rgb, unit_colour
from minegl.errors import BadValue
from minegl.render.effects.effect import Effect


class Bloom(Effect):
    """A soft glow round whatever emits light, and round what is brighter than its light and `threshold`.

    `radius` is how far it spreads, as a share of the view's height.
    """

    def __init__(self, strength: float = 1.0, radius: float = 0.08, threshold: float = 0.75) -> None:
        if not 0 <= radius <= 1:
            raise BadValue(f"a bloom's radius is a share of the view's height, from 0 to 1, not {radius}")
        glow = Effect(_glsl("bloom_pick"), threshold=threshold).reduced(4)
        for direction in ((1, 0), (0, 1)):
            glow = Effect(_glsl("bloom_blur"), glow=glow, direction=direction, radius=radius).reduced(4)
        super().__init__(_glsl("bloom"), glow=glow, strength=strength)


class ColourGrade(Effect):
    """White turns to `tint` and black to `shadows`. `vignette`, from 0 to 1, darkens the corners."""

    def __init__(
        self,
        *,
        brightness: float = 1.0,
        contrast: float = 1.0,
        saturation: float = 1.0,
        tint: AnyColour = "white",
        shadows: AnyColour = "black",
        vignette: float = 0.0,
    ) -> None:
        super().__init__(
            _glsl("colour_grade"),
            brightness=brightness,
            contrast=contrast,
            saturation=saturation,
            tint=unit_colour(rgb(tint)),
            shadows=unit_colour(rgb(shadows)),
            vignette=vignette,
        )


@cache
def _glsl(name: str) -> str:
    return (SHADERS / "effects" / f"{name}.glsl").read_text("utf-8")
