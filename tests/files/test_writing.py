import os
import subprocess
import sys
import threading
from io import BytesIO
from pathlib import Path
from subprocess import PIPE

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, World, export_blendmaps, load, save
from minegl.files.atomic import replacing
from minegl.files.png import write_png


def test_a_failure_leaves_the_old_file_and_nothing_else(contents):
    Path("a").write_bytes(b"old")
    with pytest.raises(KeyboardInterrupt), replacing("a") as file:
        file.write(b"new")
        raise KeyboardInterrupt
    assert contents() == {"a": b"old"}


def test_a_link_is_kept(make_link):
    Path("a").write_bytes(b"old")
    make_link("link", "a")
    with replacing("link") as file:
        file.write(b"new")
    assert (Path("link").is_symlink(), Path("a").read_bytes()) == (True, b"new")


def test_permissions_are_kept():
    Path("a").write_bytes(b"old")
    Path("a").chmod(0o640)
    mode = Path("a").stat().st_mode
    with replacing("a") as file:
        file.write(b"new")
    assert (Path("a").read_bytes(), Path("a").stat().st_mode) == (b"new", mode)


WRITER = """
from minegl.files.atomic import replacing
with replacing("a.png") as file:
    file.write(b"theirs")
    print(flush=True)
    input()
"""


@pytest.mark.parametrize("killed", [False, True])
def test_the_next_writer_removes_a_draft_only_if_its_writer_is_dead(killed, contents):
    with subprocess.Popen([sys.executable, "-c", WRITER], stdin=PIPE, stdout=PIPE) as writer:
        writer.stdout.readline()
        if killed:
            writer.kill()
            writer.wait()
        assert len(list(Path().glob(".a.png.*.draft"))) == 1
        with replacing("b.csv") as file:
            file.write(b"ours")
        writer.communicate(None if killed else b"\n")
    assert contents() == {"b.csv": b"ours"} | ({} if killed else {"a.png": b"theirs"})


def test_writers_in_one_process_leave_each_others_drafts_and_the_users_files(contents):
    Path(".notes.draft").write_bytes(b"mine")
    with replacing("a") as slow, replacing("a") as quick:
        slow.write(b"last")
        quick.write(b"first")
    assert contents() == {".notes.draft": b"mine", "a": b"last"}


@pytest.fixture
def reading(monkeypatch):
    """Keep a file open for a moment. Where that stops nobody, refuse to change it as Windows does."""

    def as_on_windows(change, reader):
        def changed(*paths, **options):
            if not reader.closed and Path(paths[-1]).resolve() == Path(reader.name).resolve():
                raise PermissionError(13, "Access is denied")
            change(*paths, **options)

        return changed

    def read(path, seconds=0.1):
        reader = Path(path).open("rb")  # noqa: SIM115
        if sys.platform != "win32":
            monkeypatch.setattr(os, "replace", as_on_windows(os.replace, reader))
            monkeypatch.setattr(os, "unlink", as_on_windows(os.unlink, reader))
        threading.Timer(seconds, reader.close).start()

    return read


@pytest.mark.parametrize("name", ["a.mine", "a.csv", "a.npy", "a.png", "a.tmx"])
def test_a_save_waits_for_a_reader(name, reading):
    save(World.from_blocks([[1]]), name)
    reading(name)
    save(World.from_blocks([[2]]), name)
    assert load(name).block(0, 0) == 2


@pytest.mark.parametrize("name", ["blendmap.png", "manifest.json", "chunks/0_0.png"])
def test_an_export_waits_for_a_reader(name, reading, contents):
    export_blendmaps(World.from_blocks([[1]]), "out", chunks=True)
    reading(f"out/{name}")
    export_blendmaps(World.from_blocks([[2]]), "out")
    assert sorted(contents()) == ["out", "out/blendmap.png", "out/manifest.json"]
    assert Image.open("out/blendmap.png").getpixel((0, 0)) == (255, 0, 0)


def test_a_reader_that_stays_is_named_as_the_cause(reading, contents, monkeypatch):
    monkeypatch.setattr("minegl.files.atomic.PATIENCE", 0.02)
    Path("a.csv").write_bytes(b"old")
    reading("a.csv", seconds=1)
    with pytest.raises(MineglError, match=r"cannot write a\.csv: .*close any program that has it open"):
        save(World.from_blocks([[2]]), "a.csv")
    assert contents() == {"a.csv": b"old"}


@pytest.mark.parametrize(("path", "cause"), [("no/a.png", "there is no folder no"), (".", "it is a folder")])
def test_a_bad_path_is_named_as_it_was_given(path, cause):
    with pytest.raises(MineglError, match=f"^cannot write {path}: {cause}"), replacing(path):
        pass


@pytest.mark.parametrize("shape", [(1, 1), (77, 333), (9, 13, 3), (9, 13, 4)])
def test_pillow_reads_a_png_written_in_bands(shape):
    pixels = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    write_png(file := BytesIO(), shape[1], shape[0], (pixels[y : y + 4] for y in range(0, shape[0], 4)))
    Image.open(file).verify()
    assert np.array_equal(Image.open(file), pixels)


@pytest.mark.parametrize("rows", [2, 4])
def test_bands_must_add_up_to_the_height(rows):
    with pytest.raises(ValueError, match="rows"):
        write_png(BytesIO(), 5, 3, [np.zeros((rows, 5), np.uint8)])
