"""What a caller asks of one frame, and how its camera sees the world."""

from collections.abc import Iterable, Sequence
from math import floor
from typing import TYPE_CHECKING, NamedTuple, Self

from minegl.errors import BadValue, suggest
from minegl.rect import Rect
from minegl.render.sprites.sprite import Sprite
from minegl.world.light import Light

if TYPE_CHECKING:  # The cameras import this module, and they must load no OpenGL.
    from minegl.render.gl.driver import Target

DEFAULT_LAYERS = ("sky", "overland", "walls", "blocks", "light")
LAYERS = (*DEFAULT_LAYERS, "blendmap")
_DEFAULT = frozenset(DEFAULT_LAYERS)


class Frame(NamedTuple):
    """The options of `Renderer.draw`, checked."""

    target: "Target"
    layers: frozenset[str]
    lights: Sequence[Light]
    time: float
    sprites: Sequence[Sprite]
    grid: bool
    parallax: bool
    stretch: bool

    @property
    def shows_walls(self) -> bool:
        """As textures or as raw weights."""
        return "walls" in self.layers or "blendmap" in self.layers

    @property
    def lit(self) -> bool:
        return "light" in self.layers


class Fog(NamedTuple):
    """The uniforms of lib/fog.glsl."""

    eye: tuple[float, ...]
    fog_colour: tuple[float, ...]
    fog_range: tuple[float, float]


class Projection(NamedTuple):
    """How a camera sees things that stand in the world."""

    origin: tuple[int, int]
    """A cell near the camera. Shaders count positions from it, which keeps float32 exact."""
    matrix: tuple[float, ...]
    zoom: float
    """About how many pixels a block covers."""
    fog: Fog | None = None
    first_person: bool = False

    @classmethod
    def flat(cls, view: Rect, zoom: float) -> Self:
        """That of a flat view of these pixels."""
        x, y = view.x / zoom, view.y / zoom
        across, down = 2 * zoom / view.width, -2 * zoom / view.height
        matrix = across, 0, 0, 0, 0, down, 0, 0, 0, 0, 0, 0, -1 - x % 1 * across, 1 - y % 1 * down, 0, 1
        return cls((floor(x), floor(y)), matrix, zoom)


def checked_layers(layers: Iterable[str] | None) -> frozenset[str]:
    if layers is None:
        return _DEFAULT
    names = [layers] if isinstance(layers, str) else list(layers)
    for name in names:
        if name not in LAYERS:
            raise BadValue(f"there is no layer {name!r}; {suggest(name, LAYERS)}")
    return frozenset(names)
