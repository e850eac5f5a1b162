"""What a caller asks of one frame."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from minegl.errors import BadType, BadValue, suggest
from minegl.render.effects.effect import Effect
from minegl.render.gl.driver import Target
from minegl.render.sprites.columns import Columns
from minegl.world.light.lamp import Lighting

DEFAULT_LAYERS = ("sky", "overland", "walls", "blocks", "decor", "liquids", "light")
LAYERS = (*DEFAULT_LAYERS, "blendmap")
_DEFAULT = frozenset(DEFAULT_LAYERS)
_TERRAIN = frozenset({"walls", "blendmap", "blocks"})


class Frame(NamedTuple):
    """The options of `Renderer.draw`, checked."""

    target: Target
    is_flat: bool
    """Whether the camera is a flat one."""
    layers: frozenset[str]
    lighting: Lighting
    time: float
    sprites: Sequence[Columns]
    grid: bool = False
    parallax: bool = True
    stretch: float = False
    fog: str | None = None
    effects: Sequence[Effect] = ()
    lookups: frozenset[str] = frozenset()
    """Each NAME for which the effects call `NAME_at`."""

    @property
    def shows_walls(self) -> bool:
        """As textures or as raw weights."""
        return "walls" in self.layers or "blendmap" in self.layers

    @property
    def shows_terrain(self) -> bool:
        return not _TERRAIN.isdisjoint(self.layers)

    @property
    def lit(self) -> bool:
        return "light" in self.layers

    @property
    def has_lit_canvas(self) -> bool:
        """Raw weights are shown unlit."""
        return "light" in self.layers and self.shows_terrain and "blendmap" not in self.layers


def checked_layers(layers: Iterable[str] | None) -> frozenset[str]:
    if layers is None:
        return _DEFAULT
    names = [layers] if isinstance(layers, str) else list(layers)
    for name in names:
        if name not in LAYERS:
            raise BadValue(f"there is no layer {name!r}; {suggest(name, LAYERS)}")
    return frozenset(names)


def checked_effects(effects: Iterable[Effect] | Effect | None) -> list[Effect]:
    listed = [effects] if isinstance(effects, Effect) else list(effects or ())
    for effect in listed:
        if not isinstance(effect, Effect):
            raise BadType(f"{effect!r:.60} is no effect; use Effect(glsl), Bloom() or ColourGrade()")
    return listed
