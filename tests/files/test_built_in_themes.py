"""Files that were made with a built-in theme other than the usual one."""

import numpy as np
import pytest

from minegl import MineglWarning, Theme, World, export_blendmaps, load, save


@pytest.mark.parametrize("name", ["cave.mine", "cave.tmx", "cave.tmj", "cave.png", "export"])
@pytest.mark.parametrize("theme", ["classic", "depths"])
def test_a_file_opens_with_the_built_in_theme_that_it_was_made_with(tmp_path, name, theme):
    theme = Theme.built_in(theme)
    world = World.from_blocks([list(theme.blocks)], theme=theme)
    if name == "export":
        export_blendmaps(world, tmp_path / name, bundle=True)
    else:
        save(world, tmp_path / name)
    opened = load(tmp_path / name)
    assert opened.theme is theme
    assert np.array_equal(opened.blocks(), world.blocks())


@pytest.mark.filterwarnings("error")
def test_a_bundle_tells_of_the_liquids_that_it_leaves_out(tmp_path):
    world = World.from_blocks([[0, 0], [1, 1]])
    world.pour(1, 0, 1, 1, "water")
    export_blendmaps(world, tmp_path / "dry", region=(0, 0, 1, 2), bundle=True)
    with pytest.warns(MineglWarning, match="holds no liquids"):
        export_blendmaps(world, tmp_path / "wet", bundle=True)
