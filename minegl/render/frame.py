"""What a caller asks of one frame."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minegl.errors import BadValue, suggest
from minegl.render.gl.driver import Target
from minegl.render.sprites.sprite import AnySprite
from minegl.world.light.lamp import Lighting

DEFAULT_LAYERS = ("sky", "overland", "walls", "blocks", "decor", "liquids", "light")
LAYERS = (*DEFAULT_LAYERS, "blendmap")
_DEFAULT = frozenset(DEFAULT_LAYERS)


class Frame(NamedTuple):
    """The options of `Renderer.draw`, checked."""

    target: Target
    is_flat: bool
    """Whether the camera is a flat one."""
    layers: frozenset[str]
    lighting: Lighting
    time: float
    sprites: Sequence[AnySprite]
    grid: bool
    parallax: bool
    stretch: float

    @property
    def shows_walls(self) -> bool:
        """As textures or as raw weights."""
        return "walls" in self.layers or "blendmap" in self.layers

    @property
    def shows_terrain(self) -> bool:
        return self.shows_walls or "blocks" in self.layers

    @property
    def lit(self) -> bool:
        return "light" in self.layers

    @property
    def has_lit_canvas(self) -> bool:
        """Raw weights are shown unlit."""
        return self.lit and self.shows_terrain and "blendmap" not in self.layers


def checked_layers(layers: Iterable[str] | None) -> frozenset[str]:
    if layers is None:
        return _DEFAULT
    names = [layers] if isinstance(layers, str) else list(layers)
    for name in names:
        if name not in LAYERS:
            raise BadValue(f"there is no layer {name!r}; {suggest(name, LAYERS)}")
    return frozenset(names)
