import time

import pytest
from PIL import Image

from minegl import Block, MineglError, Theme, World
from minegl.cli import main
from minegl.editor.theme_watch import ThemeWatch
from minegl.theme.lookup import built_in_themes


def write(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "theme.toml").write_text(text, "utf-8")
    return folder / "theme.toml"


def test_tables_merge_and_files_stay_beside_the_theme_that_named_them(tmp_path):
    base = write(tmp_path / "base", 'extends = "classic"\nblocks.moss = { id = 16, texture = "art.png" }')
    top = write(
        tmp_path / "top",
        """extends = '..\\base'
        remove = ["blocks.Torch", "blocks.gold.glow"]
        blocks.Moss = { hardness = 3, height = "art.png" }
        light.ambient = ["red"]""",
    )
    for file in (base, top):
        Image.new("RGB", (2, 2)).save(file.with_name("art.png"))
    theme, classic = Theme.load(top), Theme.built_in()
    moss = theme.blocks[16]
    assert moss.hardness == 3
    assert moss.texture.path.samefile(base.with_name("art.png"))
    assert moss.texture.height_path.samefile(top.with_name("art.png"))
    assert "torch" not in theme.block_ids
    assert (theme.blocks[Block.GOLD].glow, theme.ambient) == ((0, 0, 0), ((255, 0, 0),))
    assert (theme.blocks[Block.STONE], theme.daylight) == (classic.blocks[Block.STONE], classic.daylight)
    assert {top, base, classic.path} <= {file.resolve() for file in theme.files()}


@pytest.mark.parametrize(
    ("base", "top", "message"),
    [
        ("blocks.gold.scale = 0", "blocks.gold.hardness = 1", "base.theme.toml: blocks.gold.scale: must"),
        ("blocks.gold.scale = 1", "blocks.gold.scale = 0", "top.theme.toml: blocks.gold.scale: must"),
        ("[[day]]\nhour = 30", "", r"base.theme.toml: day\[1\].hour"),
        ("", 'remove = ["blocks.glod"]', "top.theme.toml: remove: .*did you mean 'gold'"),
        ("", 'remove = ["sharpness.x"]', "top.theme.toml: remove: .*'sharpness.x'"),
        ("", 'remove = "blocks.gold"', "top.theme.toml: remove: must be a list"),
    ],
)
def test_a_mistake_names_the_file_that_made_it(tmp_path, base, top, message):
    write(tmp_path / "base", f'extends = "classic"\n{base}')
    with pytest.raises(MineglError, match=message):
        Theme.load(write(tmp_path / "top", f'extends = "../base"\n{top}'))


@pytest.mark.parametrize(
    ("base", "message"),
    [("../b", "cannot extend itself"), (".", "itself"), ("clasic", "themes are: classic")],
)
def test_a_circle_or_a_missing_base_is_refused(tmp_path, base, message):
    write(tmp_path / "b", 'extends = "../a"')
    with pytest.raises(MineglError, match=f"extends: .*{message}"):
        Theme.load(write(tmp_path / "a", f'extends = "{base}"'))


def test_saving_an_extended_file_reloads_the_theme(tmp_path):
    write(tmp_path / "base", 'extends = "classic"')
    world = World.from_blocks([[1]], theme=write(tmp_path / "top", 'extends = "../base"'))
    watch, deadline = ThemeWatch(world), time.monotonic() + 60
    write(tmp_path / "base", 'extends = "classic"\nsharpness = 1')
    while not watch.poll():
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert world.theme.sharpness == 1


def test_a_reloaded_theme_cannot_turn_cells_into_something_else(tmp_path):
    liquids = 'extends = "classic"\nliquids.acid.id = {}\nliquids.oil.id = {}\n'
    world = World.from_blocks([[0]], theme=write(tmp_path, liquids.format(3, 4)))
    world.pour(0, 0, 1, 1, "acid")
    watch, deadline = ThemeWatch(world), time.monotonic() + 60
    write(tmp_path, liquids.format(4, 3) + "sharpness = 1")
    while not (watch.poll() or watch.error):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    assert world.theme.liquids[world.liquid(0, 0)].name == "acid"
    assert "gives the liquid 'acid' another id" in watch.error


def test_a_name_is_a_built_in_theme_unless_the_user_has_one_of_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "classic").mkdir()
    assert World.generate(1, theme="classic").theme is Theme.built_in()
    assert main(["convert", "--theme", "classic", "--size", "16x16", "-o", "map.csv"]) == 0
    write(tmp_path / "classic", 'extends = "classic"\nsharpness = 1')
    assert World.generate(1, theme="classic").theme.sharpness == 1


@pytest.mark.parametrize("name", built_in_themes())
def test_every_built_in_theme_can_be_copied(tmp_path, name):
    assert not any(".." in file.parts for file in Theme.built_in(name).files()), "it would leave the folder"
    main(["theme", str(tmp_path), "--from", name])
    assert Theme.load(tmp_path).block_ids == Theme.built_in(name).block_ids
