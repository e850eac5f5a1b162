import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from minegl import Camera, Theme, World, snapshot
from minegl.render import snapshots
from minegl.render.frame import LAYERS


def test_render_gives_what_python_does(gl, cli):
    status, *_ = cli(
        "render", "--seed", 7, "--at", "-3,4.5", "--zoom", 9, "--resolution", "333x77", "-o", "a.png"
    )
    assert status == 0
    assert np.array_equal(Image.open("a.png"), snapshot(World.generate(7), Camera(-3, 4.5, 9), (333, 77)))


def test_a_random_seed_is_shown(gl, cli):
    _, _, said = cli("render", "--resolution", "64x64", "-o", "a.png")
    cli("render", "--seed", said.split()[1], "--resolution", "64x64", "-o", "b.png")
    assert np.array_equal(Image.open("a.png"), Image.open("b.png"))


def test_each_view_renders(gl, cli):
    pictures = set()
    for view in ("flat", "tilted", "walk"):
        assert cli("render", "--seed", 1, "--view", view, "--resolution", "64x64", "-o", "a.png")[0] == 0
        pictures.add(Image.open("a.png").tobytes())
    assert len(pictures) == 3


def test_whole_has_no_seams_between_its_parts(gl, cli, monkeypatch):
    blocks = World.generate(1, 60, 40).blocks()
    blocks[:18] = blocks[:24, 20:30] = 0
    np.save("map.npy", blocks)
    monkeypatch.setattr(snapshots, "PART", (100, 70))
    assert cli("render", "map.npy", "--whole", "--zoom", 8, "-o", "a.png")[0] == 0
    at_once = snapshot(World.from_blocks(blocks), Camera(30, 20, 8), (480, 320), parallax=False)
    difference = np.abs(np.asarray(Image.open("a.png"), int) - at_once).max(axis=2)
    assert (difference > 2).mean() < 0.002


def test_whole_goes_past_the_texture_limit(gl, cli):
    assert cli("render", "--seed", 1, "--size", "20000x2", "--whole", "--zoom", 2, "-o", "a.png")[0] == 0
    end = snapshot(World.generate(1, 20_000, 2), Camera(19_900, 1, 2), (200, 4), parallax=False)
    assert np.abs(np.asarray(Image.open("a.png"), int)[:, 39_700:39_900] - end).max() <= 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("rendr", "did you mean 'render'"),
        ("render --size 0x5 -o a.png", "width"),
        ("render --size big -o a.png", "128x512"),
        ("render --zoom 0 -o a.png", "zoom"),
        ("render --zoom nan -o a.png", "zoom"),
        ("render --at 3 -o a.png", "64,40"),
        ("render --seed 99999999999999999999999 -o a.png", "64 bits"),
        ("render --seed 1 --resolution 0x5 -o a.png", "1x1"),
        ("render --resolution 99999x99999 -o a.png", "limit"),
        ("render --layers wall -o a.png", "did you mean 'walls'"),
        ("render --seed 1 --size 64xinf --whole -o a.png", "endless"),
        ("render --seed 1 --size 60000x60000 --whole -o a.png", "limit"),
        ("render --whole --at 1,1 -o a.png", "--at"),
        ("render --seed 1 -o nowhere/a.png", "nowhere"),
        ("render -o a.jpg", ".png"),
        ("render missing.csv -o a.png", "missing.csv"),
        ("render --theme nowhere -o a.png", "minegl theme"),
        ("render --generator nowhere.py:make -o a.png", "nowhere.py"),
    ],
)
def test_a_mistake_gets_one_line_and_writes_nothing(cli, tmp_path, words, cause):
    status, _, said = cli(*words.split())
    assert status != 0 and cause in said and said.count("\n") == 1
    assert not list(tmp_path.iterdir())


def test_render_never_writes_over_its_input(cli, tmp_path):
    cli("convert", "--seed", 1, "--size", "8x8", "-o", "map.png")
    before = (tmp_path / "map.png").read_bytes()
    assert cli("render", "map.png", "-o", "./map.png")[0] == 1
    assert (tmp_path / "map.png").read_bytes() == before


def test_theme_copies_a_working_theme_and_overwrites_nothing(cli, tmp_path):
    assert cli("theme", "mine")[0] == 0
    assert Theme.load("mine").block_ids == Theme.built_in().block_ids
    (tmp_path / "mine/theme.toml").write_text("my work")
    status, _, said = cli("theme", "mine")
    assert status == 1 and "already" in said and (tmp_path / "mine/theme.toml").read_text() == "my work"


def test_theme_completes_a_copy_that_was_cut_short(cli, tmp_path):
    cli("theme", "mine")
    (tmp_path / "mine/theme.toml").unlink()
    assert cli("theme", "mine")[0] == 0
    assert Theme.load("mine").block_ids == Theme.built_in().block_ids


def test_piped_output_keeps_any_name(tmp_path):
    command = [sys.executable, "-m", "minegl", "convert", "a.csv", "-o", "шахта.mine"]
    as_on_windows = os.environ | ({} if sys.platform == "win32" else {"PYTHONIOENCODING": "cp1252"})
    (tmp_path / "a.csv").write_text("1,2")
    first, again = (
        subprocess.run(command, cwd=tmp_path, env=as_on_windows, capture_output=True, encoding="utf-8")
        for _ in range(2)
    )
    assert (first.returncode, first.stdout) == (0, "wrote шахта.mine\n")
    assert again.returncode == 1 and again.stderr.startswith("minegl: шахта.mine is already there")


def test_info_names_the_driver(screen, cli):
    status, said, _ = cli("info")
    assert status == 0 and screen.ctx.info["GL_RENDERER"] in said and np.__version__ in said


def test_help_loads_nothing_heavy(python):
    result = python("-X", "importtime", "-m", "minegl", "render", "--help")
    assert "--whole" in result.stdout and "numpy" not in result.stderr


def test_the_help_of_render_names_every_layer(cli):
    _, said, _ = cli("render", "--help")
    assert [layer for layer in LAYERS if layer not in said.rpartition("--layers")[2]] == []


@pytest.mark.skipif("sys.platform != 'linux'")
def test_with_no_gl_export_works_and_render_names_the_package(python, tmp_path):
    no_gl = {"__EGL_VENDOR_LIBRARY_FILENAMES": "/nowhere.json", "DISPLAY": ""}
    assert python("-m", "minegl", "export", "--seed", 1, "-o", "out", **no_gl).returncode == 0
    result = python("-m", "minegl", "render", "--seed", 1, "-o", "a.png", **no_gl)
    assert result.returncode == 1 and "libegl1" in result.stderr and result.stderr.count("\n") == 1
    assert [path.name for path in tmp_path.iterdir()] == ["out"]


def test_a_generator_file_can_import_its_neighbour(python, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps/choice.py").write_text("BLOCK = 3")
    (tmp_path / "maps/make.py").write_text(
        "from choice import BLOCK\ncells = lambda s, x, y, w, h: [[BLOCK] * w] * h"
    )
    python("-m", "minegl", "convert", "--size", "2x1", "--generator", "maps/make.py:cells", "-o", "map.npy")
    assert np.load(tmp_path / "map.npy").tolist() == [[3, 3]]
