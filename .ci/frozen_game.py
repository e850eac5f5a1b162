"""The game that `frozen-game` builds. It uses all that is loaded by name, and counts its compilations."""

import sys
from pathlib import Path

from first_game import stage
from numba.core import event

import minegl
from minegl.game import Game
from minegl.kit import Window

with event.install_recorder("numba:compile") as recorder:
    for name in minegl.__all__:
        getattr(minegl, name)
    minegl.save(minegl.World.generate(7, generator="shaft"), "saved.mine")
    minegl.snapshot(minegl.load("saved.mine")).save("headless.png")
    with Window(size=(640, 360)) as window:
        stage.speaker.play("dig")
        window.play(stage, frames=5)
        window.play(Game(minegl.World.generate(7, generator="depths")), frames=5)

Path(sys.argv[1]).write_text(str(sum(record.is_start for _, record in recorder.buffer)))
