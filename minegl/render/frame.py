"""What the parts of a renderer share: for as long as the world and its theme last, and for one frame."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import NamedTuple

from minegl.errors import BadValue, suggest
from minegl.render.gl.driver import Target
from minegl.render.gl.gpu import Gpu, Program
from minegl.render.sprites.sprite import Sprite
from minegl.render.terrain.materials import Materials
from minegl.render.terrain.resident import Resident
from minegl.world.light import Light
from minegl.world.world import World

DEFAULT_LAYERS = ("sky", "overland", "walls", "blocks", "light")
LAYERS = (*DEFAULT_LAYERS, "blendmap")
_DEFAULT = frozenset(DEFAULT_LAYERS)


class Frame(NamedTuple):
    target: Target
    layers: frozenset[str]
    lights: Sequence[Light]
    time: float
    sprites: Sequence[Sprite]
    grid: bool

    @property
    def shows_walls(self) -> bool:
        """As textures or as raw weights."""
        return "walls" in self.layers or "blendmap" in self.layers


class Stance(NamedTuple):
    """How a camera sees things that stand in the world."""

    origin: tuple[int, int]
    matrix: tuple[float, ...]
    zoom: float
    """About how many pixels a block covers."""
    defines: tuple[str, ...] = ()
    uniforms: Mapping[str, object] = MappingProxyType({})


@dataclass
class Scene:
    gpu: Gpu
    world: World
    materials: Materials
    resident: Resident

    def program(self, vertex: str, fragment: str, *defines: str, stance: Stance | None = None) -> Program:
        """A program that is ready to read the theme and the resident cells."""
        program = self.gpu.program(
            vertex, fragment, *self.materials.defines, *defines, *stance.defines if stance else ()
        )
        self.gpu.bind(**self.materials.textures, **self.resident.textures)
        if stance:
            program.set(origin=stance.origin, matrix=stance.matrix, **stance.uniforms)
        return program.set(ring_mask=self.resident.ring_mask, sharpness=self.materials.theme.sharpness)


def checked_layers(layers: Iterable[str] | None) -> frozenset[str]:
    if layers is None:
        return _DEFAULT
    names = [layers] if isinstance(layers, str) else list(layers)
    for name in names:
        if name not in LAYERS:
            raise BadValue(f"there is no layer {name!r}; {suggest(name, LAYERS)}")
    return frozenset(names)


def layer_defines(layers: frozenset[str], *names: str) -> list[str]:
    """The defines of those of these layers that are on."""
    return [name.upper() for name in names if name in layers]
