import numpy as np
import pytest

from minegl import World
from minegl.editor.document import Document
from minegl.editor.editor import Editor
from tests.kit.desktop import data_folder as data_folder
from tests.kit.desktop import launch as launch


@pytest.fixture
def edit(tmp_path, monkeypatch):
    """Open an editor on a world, closing the one before unless that is to stay `beside` it."""
    monkeypatch.chdir(tmp_path)
    editors = []

    def start(world=None, name="map.mine", *, beside=False, **options):
        if editors and not beside:
            editors.pop().document.close()
        world = world or World.from_blocks(np.ones((100, 150)), walls=np.zeros((100, 150)))
        editors.append(Editor(world, Document(tmp_path / name, tmp_path, **options)))
        return editors[-1]

    yield start
    for editor in editors:
        editor.document.close()
