"""Names what a Tiled map holds beyond a world's cells, so that none of it is lost without a word."""

from collections.abc import Iterator
from pathlib import Path

from minegl.errors import MineglError
from minegl.files.maps.tiled_document import (
    BLOCK_LAYER,
    GROUND,
    SEED,
    TILESET_PICTURE,
    WALL_LAYER,
    Node,
    properties,
    read_map,
    tiles_of,
)
from minegl.files.notices import listed

SETTINGS = {
    "class": "",
    "backgroundcolor": "",
    "tintcolor": "",
    "parallaxx": "1",
    "parallaxy": "1",
    "orientation": "orthogonal",
}
"""What a map or a layer can set for a game's use, each with its value when it is not set."""


def unread_extras(document: Node) -> list[str]:
    """The objects, image layers and custom properties, which a world does not hold."""
    extras = []
    for layer in _all_layers(document):
        if count := len(layer.get("objects", [])):
            extras.append(f"{count:,} {'object' if count == 1 else 'objects'} in layer {_name(layer)}")
        elif layer.get("type") == "imagelayer":
            extras.append(f"image layer {_name(layer)}")
    for owner in (document, *_all_layers(document)):
        extras += [f"property {name!r}" for name in properties(owner) if name not in (SEED, GROUND)]
    return extras


def refuse_to_lose_extras(path: Path) -> None:
    """Fail if the file is a Tiled map with anything in it that a map from minegl would not have."""
    if not path.is_file():
        return
    try:
        document = read_map(path)
        extras = [*unread_extras(document), *_other_layers(document), *_settings(document), *_art(document)]
    except (MineglError, LookupError, TypeError, AttributeError):
        return  # Tiled could not open this file either, so it is replaced like any other.
    if extras:
        raise MineglError(
            f"{path} was left as it is, since saving over it would delete its "
            f"{listed(list(dict.fromkeys(extras)))}; save under another name"
        )


def _other_layers(document: Node) -> Iterator[str]:
    """The layers that `unread_extras` does not name, but for a lone tile layer or minegl's own two."""
    layers, own_names = list(_all_layers(document)), {WALL_LAYER, BLOCK_LAYER}
    tile_layers = [layer for layer in layers if layer.get("type", "tilelayer") == "tilelayer"]
    for layer in layers:
        if layer in tile_layers and layer.get("name") in own_names:
            own_names.remove(layer["name"])
        elif [layer] != tile_layers and not layer.get("objects") and layer.get("type") != "imagelayer":
            yield f"layer {_name(layer)}"


def _settings(document: Node) -> Iterator[str]:
    for owner in (document, *_all_layers(document)):
        for key, unset in SETTINGS.items():
            if str(owner.get(key, unset)).removesuffix(".0") != unset:
                yield f"setting {key!r}"


def _art(document: Node) -> Iterator[str]:
    """Tilesets of the user's own, and what was added to minegl's."""
    for tileset in document.get("tilesets", []):
        image = Path(tileset.get("image", TILESET_PICTURE)).name
        if "source" in tileset or not image.startswith(TILESET_PICTURE):
            yield f"tileset {tileset.get('source') or tileset.get('name', image)!r}"
            continue
        if tileset.get("wangsets") or tileset.get("terrains") or tileset.get("terraintypes"):
            yield "terrain sets"
        yield from (f"property {name!r}" for name in properties(tileset))
        for tile in tiles_of(tileset):
            yield from (f"tile property {name!r}" for name in properties(tile))
            if tile.keys() - {"id", "type", "class", "properties"}:
                yield "tiles' images, animations or collision shapes"


def _all_layers(group: Node) -> Iterator[Node]:
    for layer in group.get("layers", []):
        yield layer
        yield from _all_layers(layer)


def _name(layer: Node) -> str:
    return repr(str(layer.get("name", "")))
