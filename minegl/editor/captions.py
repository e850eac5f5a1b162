"""The viewer's help, read-outs and messages."""

import textwrap
from math import floor
from typing import TYPE_CHECKING

from minegl import TiltedCamera
from minegl.kit import Hud

if TYPE_CHECKING:
    from minegl.editor.viewer import Viewer

MARGIN, SIZE = 16, 17  # points
ALARM = (255, 160, 140)

SWITCHES = {
    "1": "sky",
    "2": "overland",
    "3": "walls",
    "4": "blocks",
    "5": "light",
    "b": "blendmap",
    "g": "grid",
}
PAN_KEYS = ("[W] [A] [S] [D]", "pan, or drag"), ("[Wheel]", "zoom")
VIEW_KEYS = {
    "Flat": PAN_KEYS,
    "Tilted": (*PAN_KEYS, ("[Right-drag]", "orbit")),
    "Walk": (("[W] [A] [S] [D]", "walk"), ("[Mouse]", "look, or the arrows"), ("[Space]", "jump")),
}
OTHER_KEYS = (
    ("[Click]", "dig"),
    ("[Right-click]", "place"),
    ("[Q] [E]", "choose the block"),
    ("[Tab]", "flat, tilted, walk"),
    ("[P]", "screenshot"),
    ("[F2]", "save a copy"),
    ("[H]", "hide this"),
    ("", ""),
)


def draw(viewer: "Viewer", hud: Hud) -> None:
    right, bottom = hud.width - MARGIN, hud.height - MARGIN - 4
    hud.text(f"{viewer.frame_rate.per_second:.0f} fps", right, MARGIN + 4, SIZE, align="right")
    hud.text(_place(viewer), MARGIN, bottom, SIZE)
    brush, seed = viewer.world.theme.blocks[viewer.brush].name, str(viewer.world.seed)[:40]
    hud.text(
        f"placing {brush}   ·   seed {seed}   ·   [H] help", right, bottom, SIZE, align="right", keys=True
    )
    if viewer.walker:
        hud.text("+", hud.width / 2, hud.height / 2, align="centre")
    if viewer.helping:
        _help(viewer, hud)
    for row, line in enumerate(textwrap.wrap(viewer.theme_watch.error, 90)):
        hud.label(line, hud.width / 2, 56 + 34 * row, SIZE, ALARM)
    if viewer.notice:
        hud.label(viewer.notice, hud.width / 2, bottom - 40, SIZE)


def _place(viewer: "Viewer") -> str:
    if viewer.walker:
        return ", ".join(str(floor(part)) for part in viewer.walker.centre)
    x, y = viewer.input.cell
    kind = viewer.world.theme.blocks.get(viewer.world.block(x, y))
    return f"zoom {viewer.camera.zoom:.3g}   ·   {x}, {y}: {kind.name if kind else 'air'}"


def _help(viewer: "Viewer", hud: Hud) -> None:
    view = "Walk" if viewer.walker else "Tilted" if isinstance(viewer.camera, TiltedCamera) else "Flat"
    switches = [
        (f"[{key.upper()}]", f"{name}: {'on' if name in viewer.shown else 'off'}")
        for key, name in SWITCHES.items()
    ]
    hud.card(view, (*VIEW_KEYS[view], *OTHER_KEYS, *switches), MARGIN, size=14, align="left")
