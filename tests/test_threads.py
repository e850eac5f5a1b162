"""Saving and drawing after the main script has ended."""

import pytest
from PIL import Image

from minegl import Block, load

WORK = """
def work():
    import minegl

    world = minegl.World.generate(1, 1024, 1024)
    world.set_block(3, 3, "gold")
    minegl.save(world, "map.npy")
    minegl.export_blendmaps(world, "export", region=(0, 0, 8, 8), bundle=True)
    minegl.import_blendmap(world, "export")
    with minegl.SaveFile("world.mine") as file:
        file.write_in_background(world)
    minegl.snapshot(world, minegl.Camera(3, 3), (8, 8), layers=["blocks"]).save("picture.png")
"""
LATE = {
    "on a thread that first imports minegl then": """
import threading
threading.Thread(target=lambda: (threading.main_thread().join(), work())).start()
""",
    "in atexit, after earlier use": """
import atexit, minegl
minegl.snapshot(minegl.World.from_blocks([[1]]), resolution=(8, 8), layers=[])
atexit.register(work)
""",
}


@pytest.mark.parametrize("when", LATE)
def test_files_are_written_after_the_script_has_ended(gl, python, tmp_path, when):
    assert python("-c", WORK + LATE[when]).stderr.count("Traceback") == 0
    assert [load(tmp_path / name).block(3, 3) for name in ("map.npy", "world.mine")] == [Block.GOLD] * 2
    assert load(tmp_path / "export").block(3, 3) == Block.GOLD
    assert Image.open(tmp_path / "picture.png").getbbox()
