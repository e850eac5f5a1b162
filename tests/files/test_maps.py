import re
import shlex
import struct
import warnings
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from minegl import MineglError, MineglWarning, Theme, World, load, read_state, save

pytestmark = pytest.mark.filterwarnings("error::minegl.MineglWarning")

SUFFIXES = [".mine", ".csv", ".npy", ".png", ".tmx", ".tmj", ".json", ".CSV"]
GRID = [[0, 0, 1], [2, 0, 3], [4, 5, 2]]


def read(text, **options):
    Path("a.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load("a.csv", **options).blocks().tolist()


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_maps_come_back_upright(suffix, f_shape):
    odd = np.random.default_rng(0).integers(0, 7, (9, 13))
    for grid in (f_shape, [[3]], [[0]], [[0, 0]], [[0], [2], [0]], odd):
        save(world := World.from_blocks(grid), f"a{suffix}")
        again = load(f"a{suffix}")
        assert np.array_equal(again.blocks(), grid)
        assert np.array_equal(again.walls(), world.walls())


def test_other_programs_read_what_we_write(f_shape):
    world = World.from_blocks(f_shape)
    for suffix in (".csv", ".npy", ".png"):
        save(world, f"a{suffix}")
    assert np.loadtxt("a.csv", delimiter=",").tolist() == np.load("a.npy").tolist() == f_shape
    picture = Image.open("a.png")
    assert picture.getpixel((3, 0)) == (*world.theme.blocks[3].colour, 255)
    assert picture.getpixel((3, 2))[3] == 0


@pytest.mark.parametrize("suffix", [".csv", ".npy", ".png"])
def test_lost_walls_are_told(suffix, f_shape):
    world = World.from_blocks(f_shape)
    world.set_block(3, 0, "earth")
    with pytest.warns(MineglWarning, match="the walls of 1 cells are lost"):
        save(world, f"a{suffix}")


@pytest.mark.parametrize("suffix", [".csv", ".tmx"])
def test_lost_channels_and_data_are_told(suffix):
    save(World.from_blocks([[0, 1]]), f"a{suffix}")
    world = load(f"a{suffix}")
    world.add_channel("seen")
    world.data[0, 0] = {"items": ["rope"]}
    with pytest.warns(MineglWarning) as told:
        save(world, f"a{suffix}")
    channels, data = (str(one.message) for one in told)
    assert "leaves out 'seen'" in channels and "that of 1 cells" in data


@pytest.mark.parametrize("suffix", SUFFIXES[1:-1])
def test_a_full_disk_leaves_no_part_of_a_map(suffix, full_disk, contents):
    Path(f"a{suffix}").write_bytes(b"old")
    world = World.from_blocks(np.random.default_rng(0).integers(0, 6, (30, 30)))
    with full_disk(200), pytest.raises(MineglError, match="cannot write"):
        save(world, f"a{suffix}")
    assert contents() == {f"a{suffix}": b"old"}


@pytest.mark.parametrize("suffix", SUFFIXES[:-1])
def test_a_missing_empty_or_cut_file_gets_one_line(suffix, f_shape):
    save(World.from_blocks(f_shape), f"whole{suffix}")
    whole = Path(f"whole{suffix}").read_bytes()
    for data in (None, b"", whole[: len(whole) // 2], b"\x00\xff" * 50):
        if data is not None:
            Path(f"a{suffix}").write_bytes(data)
        with pytest.raises(MineglError, match=rf"^[^\n]*a\{suffix}[^\n]+$"):
            load(f"a{suffix}")


@pytest.mark.parametrize(
    "text",
    [
        "0,0,1\n2,0,3\n4,5,2",
        "\ufeff0;0;1\r\n2;0;3\r\n4;5;2\r\n",
        "0\t0\t1\r2\t0\t3\r4\t5\t2\r",
        " 0  0  1 \n 2  0  3\n 4  5  2\n",
        " 0 , 0 ,\t1\n2, 0, 3\n4,5,2\n",
        "0,0,1,\n2,0,3,\n4,5,2,\n",
        "0,0,1,\n2,0,3,\n4,5,2\n",
        "\n0,0,1\n\n \n2,0,3\n4,5,2\n\n",
        "0. 0. 1.\n2. 0. 3.\n4. 5. 2.\n",
        "001\n203\n452",
        "\ufeff..1 \r\n\r\n2.3\r\n452\r\n",
        "  001\n  203\n  452\n",
        "  1\n2 3\n452\n",
        ". . 1\n2 . 3\n4 5 2\n",
        ",,,,\n,0,0,1,\n,2,0,3,\n,4,5,2,\n",
        "0.0,0,1.0\n2.00,0,3e0\n4.000000000000000000e+00,+5,2\n",
        "0,0;0,0;1,0\n2,0;0,0;3,0\n4,0;5,0;2,0\n",
        '"0","0","1"\n"2","","3"\n"4","5","2"\n',
        ",,1\n2,,3\n4,5,2\n",
        "0\t0\t1\r\n2\t0\t3\r\n4\t5\t2\r\n".encode("utf-16"),
        "\ufeff001\n203\n452\n".encode("utf-16-be"),
        "Air,AIR,earth\nStone,0,GOLD\nobsidian,mystery,2\n",
    ],
)
def test_a_csv_as_people_save_it(text):
    assert read(text) == GRID


@pytest.mark.parametrize(
    ("text", "row"),
    [
        ("\n0,0,1\n\n \n2,0,3\n# deeper, darker\n4,5,2\n\n", 6),
        ("My cave, level 2\n\n0;0;1\n2;0;3\n4;5;2\n", 1),
        ("My mystery\n0,0,1\n2,0,3\n4,5,2\n", 1),
        ("Cave\n=====\n0,0,1\n2,0,3\n4,5,2\n# 2024\n", 2),
        ('Deep cave\n""\n001\n203\n452\n', 1),
        ("sep=;\n0;0;1\n2;0;3\n4;5;2\n", 1),
        ("Level 1,,\n,,\n0,0,1\n2,0,3\n4,5,2\n,,\n", 1),
        ("Höhle\n0,0,1\n2,0,3\n4,5,2\n".encode("cp1252"), 1),
        ("left,middle,right\n0,0,1\n2,0,3\n4,5,2\n", 1),
        ("A,B,C\n0,0,1\n2,0,3\n4,5,2\n", 1),
        (",Level 1,\n,,1\n2,,3\n4,5,2\n", 1),
        ("0,1,2\nair,air,earth\nstone,air,gold\nobsidian,mystery,stone\n", 1),
        ("c1 c2 c3\nair air earth\nstone air gold\nobsidian mystery stone\n", 1),
        ("2024-01-31\n0,0,1\n2,0,3\n4,5,2\n", 1),
        ("Level 1\n0 0 1\n2 0 3\n4 5 2\n", 1),
        ("2nd cave, deep\nby me\n\n  1\n2 3\n452\n", 2),
        ("001\n203\n452\n# the end, at last\n", 4),
    ],
)
def test_a_title_or_comment_is_skipped_and_told(text, row):
    with pytest.warns(MineglWarning, match=f"skipped as a title or comment: .*row {row} ") as told:
        assert read(text) == GRID
    assert len(told) == 1


@pytest.mark.parametrize(
    "text",
    [
        "=====\n0 7 7\n7 0 7\n",
        "==========\n0 7 7\n7 0 7\n",
        "-----\n-1 7 7\n7 -1 7\n",
        "=====\nCave\n=====\n0 # #\n# 0 #\n",
        "********\n 0 17 17\n17  0 17\n",
        "=====,,\n0,7,7\n7,0,7\n",
    ],
)
def test_a_ruled_line_is_a_title_whatever_the_legend_takes(text):
    with pytest.warns(MineglWarning, match="skipped as a title or comment: row 1 "):
        assert read(text, legend="0=air,*=stone") == [[0, 2, 2], [2, 0, 2]]


def test_a_ruled_line_is_cells_only_in_a_map_of_characters():
    assert read("====\n#  #\n#  #\n", legend="*=stone") == [[2, 2, 2, 2], [2, 0, 0, 2], [2, 0, 0, 2]]
    assert read("===\n# #\n", legend="==gold,*=stone") == [[3, 3, 3], [2, 0, 2]]
    with pytest.raises(MineglError, match="row 4: its length is 1"):
        read("=====\n1 2 3\n1 2 3\n=====\n", legend="*=stone")


@pytest.mark.parametrize(
    ("text", "legend", "blocks"),
    [
        (",tree,,\n1,1,1,1\n", "tree=gold,*=earth", [[0, 3, 0, 0], [1, 1, 1, 1]]),
        (",P,\n#,#,#\n", "*=earth", [[0, 1, 0], [1, 1, 1]]),
        ("######\n# PE #\n######\n", "#=stone,*=gold", [[2] * 6, [2, 0, 3, 3, 0, 2], [2] * 6]),
        ("# key #\n#######\n", "#=stone,*=gold", [[2, 0, 3, 3, 3, 0, 2], [2] * 7]),
        ("# P E\n#####\n", "#=stone,P=air,E=gold", [[2, 0, 0, 0, 3], [2] * 5]),
        ("  \n  \n##\n  \n", "#=stone", [[0, 0], [0, 0], [2, 2], [0, 0]]),
        ("   \n#.#\n   ", "#=stone", [[0, 0, 0], [2, 0, 2], [0, 0, 0]]),
        (" PEX\n#   #\n#####\n", "#=stone,*=gold", [[0, 3, 3, 3, 0], [2, 0, 0, 0, 2], [2] * 5]),
        ("sSss\n", "s=stone,S=gold", [[2, 3, 2, 2]]),
        ("s,S\n", {"s": "stone", "*": "gold"}, [[2, 3]]),
        ("tree,,\ntree,1,1\n", "*=earth", [[1, 0, 0], [1, 1, 1]]),
        ("# ,. ,# \n. ,# ,. \n", "#=stone", [[2, 0, 2], [0, 2, 0]]),
        ("# ;. ;# \n# ;# ;# \n", ".=air,*=stone", [[2, 0, 2], [2, 2, 2]]),
        ("# . #\n# gold #\n", "#=stone", [[2, 0, 2], [2, 3, 2]]),
        ("1111\n1..1\n", None, [[1, 1, 1, 1], [1, 0, 0, 1]]),
        ("1111\n1111\n", "*=stone", [[2, 2, 2, 2], [2, 2, 2, 2]]),
        ("00\n01\n", None, [[0, 0], [0, 1]]),
        ("1.1\n1e1\n", "e=gold", [[1, 0, 1], [1, 3, 1]]),
        ("|=|\n|.|\n", "|=stone,==gold", [[2, 3, 2], [2, 0, 2]]),
        ("WWW\nW.G\n", ".=air,G=gold,*=stone", [[2, 2, 2], [2, 0, 3]]),
        (" #\n\n# $\n###\n", "#=stone,$=gold", [[0, 2, 0], [0, 0, 0], [2, 0, 3], [2, 2, 2]]),
        ("## #\n#  #\n", {"#": "stone", " ": "air"}, [[2, 2, 0, 2], [2, 0, 0, 2]]),
        ("#  #\n#  #\n", "#=stone", [[2, 0, 0, 2], [2, 0, 0, 2]]),
        (" #\n# #\n", "#=stone", [[0, 2, 0], [2, 0, 2]]),
        ("1111\n1  1\n", None, [[1, 1, 1, 1], [1, 0, 0, 1]]),
        (" 1 12\n12  1\n", "12=gold", [[1, 3], [3, 1]]),
        ("t1 t2\nt2 0\n", "0=air,*=stone", [[2, 2], [2, 0]]),
        ("7\n7\n", "*=stone", [[2], [2]]),
        ("1  0\n1  1\n", None, [[1, 0], [1, 1]]),
        ("stone\ngold\n1\n", None, [[2], [3], [1]]),
        ("1.0\n2.0\n", None, [[1], [2]]),
        ("7\n12\n", "7=stone,*=earth", [[2], [1]]),
        ("#\t\n.\t\n", "#=stone", [[2], [0]]),
        ("-1\n12\n", "12=gold", [[0], [3]]),
        ("12\n30\n", "12=gold,30=air", [[3], [0]]),
    ],
)
def test_no_row_vanishes_and_no_separator_is_needed(text, legend, blocks):
    for name in ("a.csv", "a.txt"):
        Path(name).write_text(text)
        assert load(name, legend=legend).blocks().tolist() == blocks


@pytest.mark.parametrize("column", [[21, 21], [200, 0, 21], [200]])
def test_a_column_of_long_ids_comes_back_as_a_column(column, make_theme):
    theme = make_theme({"earth": 1, "stone": 2, "ice": 21, "snow": 200})
    save(World.from_blocks([[block] for block in column], theme=theme), "a.csv")
    assert load("a.csv", theme=theme).blocks().tolist() == [[block] for block in column]


def test_empty_rows_are_air_where_empty_cells_are():
    assert read(",,\n1,,1\n,,\n") == [[0, 0, 0], [1, 0, 1], [0, 0, 0]]


def test_empty_rows_are_margins_only_where_air_is_written_out():
    assert read(",\n1,2\n") == [[0, 0], [1, 2]]
    assert read("1111\n\n1111\n") == [[1] * 4, [0] * 4, [1] * 4]
    assert read("0,1\n,\n1,2\n") == [[0, 1], [1, 2]]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("left,right\n0,1\n", "'left,right' may be a title or headings"),
        ("A,B\n0,1\n", "'A,B' may be a title or headings"),
        (",tree,,\n1,1,1,1\n", "',tree,,' may be a title"),
        ("Cave\n#..#\n####\n", "'Cave' may be a title"),
        ("a,b,c\n#,.,#\n", "'a,b,c' may be a title or headings"),
        ("######\n#    #\n######\n\nthe end\n", "'the end' may be a title"),
        *(
            (f"0;1\n1;{junk}\n", "row 2, column 2: .* is no block")
            for junk in ("NaN", "#N/A", "#DIV/0!", "None", "TRUE", "2.5", "2,5", "1]")
        ),
        ("0,1,2,3\n7,7,9,7\n", "seem to number the cells"),
        ("0,1\n1,Höhle\n".encode("cp1252"), "CSV UTF-8"),
    ],
)
def test_a_star_in_the_legend_makes_no_blocks_of_text(text, message):
    with pytest.raises(MineglError, match=message):
        read(text, legend="*=stone")


@pytest.mark.parametrize("title", ["Höhle\n".encode("cp1252"), "Höhle,\n".encode("cp1252"), b",Level 1\n"])
def test_a_title_is_skipped_with_a_star_in_the_legend(title):
    with pytest.warns(MineglWarning, match="skipped as a title"):
        assert read(title + b"-1,7\n7,7\n", legend="*=stone") == [[0, 2], [2, 2]]


@pytest.mark.parametrize(
    ("text", "blocks"),
    [
        (",,1,\n2,,3,\n4,5,2,\n", GRID),
        ("  1  \n2 3  \n452  \n", GRID),
        ("## \n# # \n# \n", [[1, 1, 0], [1, 0, 1], [1, 0, 0]]),
        ("1,,\n1,1,\n", [[1, 0, 0], [1, 1, 0]]),
        (",1,\n,1,\n", [[0, 1, 0], [0, 1, 0]]),
        ("1,,\n1,,\n", [[1, 0, 0], [1, 0, 0]]),
        ("##  \n### \n", [[1, 1, 0, 0], [1, 1, 1, 0]]),
    ],
)
def test_an_empty_last_column_is_air_unless_it_only_ends_the_lines(text, blocks):
    assert read(text, legend="#=earth") == blocks


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\n1,1,1\n1,1\n1,1,1\n", "row 4: its length is 2, but others have 3"),
        ("1,1\n1,1,1\n1,1\n", "row 2: its length is 3, but others have 2"),
        ("1,1\n1,2.5\n", "row 2, column 2: '2.5' is no block"),
        ("-1,1\n1,n/a\n", "row 2, column 2: 'n/a' is no block"),
        ("-1,1\nNaN,1\n", "row 2, column 1: 'nan' is no block"),
        ("stnoe,,\n1,1,1\n", "row 1, column 1: .*did you mean 'stone'"),
        ("sky,sky\n1,1\n", "row 1, column 1: 'sky'"),
        ("sky,,\nsky,1,1\n", "row 1, column 1: 'sky'"),
        ("0,1\n1,257\n", "row 2, column 2: 257 is no block"),
        ("0,1\n1,268435459\n", "row 2, column 2: 268435459 is no block"),
        (f"0,1\n{3 - 2**31},1\n", "row 2, column 1: -2147483645 is no block"),
        ("left,1\n0,1\n", "row 1, column 1: 'left' .* headings"),
        (",a,b\n0,1,1\n1,1,1\n2,1,1\n", "seem to number the cells"),
        ("0,air\n1,gold\n2,gold\n", "seem to number the cells"),
        ("# ,. \n1,1\n", "row 1, column 1: '#'"),
        ("#..#\n####\n", r"row 1, column 1: '#' .*--legend .\.=air,#=stone"),
        ("1111\n1.1\n1111\n", "row 2: its length is 3, but others have 4"),
        ("1 1 1\n1\n1 1 1\n", "row 2: its length is 1, but others have 3"),
        ("1  1\n1  1\n", "'1  1' may be air, or may line up columns"),
        ("16\n21\n", "16 may be one block of another theme, or a digit a cell"),
        ("16\n200\n", "row 1, column 1: 16 is no block"),
        ("1 2.5\n1 1\n", "row 1, column 2: '2.5' is no block"),
        ("1" * 70000, "70,000x1"),
        (",0,1,2\n0,1,1,1\n1,1,1,1\n2,1,1,1\n", "seem to number the cells"),
        ("1,2\n".encode("utf-16-le"), "CSV UTF-8"),
        ("1," * 70000, "70,000x1"),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_a_doubtful_csv_is_refused_with_the_cause(text, message):
    with pytest.raises(MineglError, match=message):
        read(text)


def test_a_csv_from_tiled_holds_tiles_not_block_ids():
    text = f"-1,0,2\n300,{7 - 2**31},Gold\ngrass,-1,{7 + 2**30}\n"
    with pytest.warns(MineglWarning, match=r"became earth \('grass', 0, 2, 7, 300\).*--legend") as told:
        assert read(text) == [[0, 1, 1], [1, 1, 3], [1, 0, 1]]
    assert len(told) == 1
    assert read(text, legend="7=stone, Grass=AIR, *=4") == [[0, 4, 4], [4, 2, 3], [0, 0, 2]]


def test_the_legend_in_a_message_can_be_pasted(cli):
    Path("a.csv").write_text("0,0,1\n1,7,9\n")
    status, _, message = cli("convert", "a.csv", "-o", "b.npy")
    assert status == 1
    assert re.fullmatch(r'.*row 2, column 2: 7 .* --legend "0=air,7=stone,\*=earth"\n', message)
    assert cli("convert", "a.csv", "-o", "b.npy", *shlex.split(message[message.index("--legend") :]))[0] == 0
    assert np.load("b.npy").tolist() == [[0, 0, 1], [1, 2, 1]]


def test_a_legend_may_be_a_dictionary_and_leave_block_ids_alone():
    assert read("0,3,7\n", legend={7: "stone"}) == [[0, 3, 2]]
    assert read("#,.\n.,#\n", legend={"#": 2, ".": "air"}) == [[2, 0], [0, 2]]


@pytest.mark.parametrize(
    ("legend", "message"),
    [("7:stone", "not TILE=BLOCK"), ("7=stnoe", "did you mean 'stone'"), ("7=1,7=2", "two meanings")],
)
def test_a_bad_legend(legend, message):
    with pytest.raises(MineglError, match=message):
        read("7\n", legend=legend)


def test_a_theme_brings_its_own_names(make_theme):
    theme = make_theme({"packed ice": 16, "snow": 200})
    assert read("Packed Ice,200\nair,snow\n", theme=theme) == [[16, 200], [0, 200]]
    with pytest.warns(MineglWarning, match="became packed ice"):
        assert read("-1,5\n", theme=theme) == [[0, 16]]


@pytest.mark.parametrize(
    "array",
    [
        np.array(GRID, ">i8"),
        np.array(GRID, np.float32, order="F"),
        np.array(["air", "EARTH", "2", "gold", "obsidian", "mystery"])[np.array(GRID)],
        np.array(GRID).astype("S1"),
    ],
)
def test_arrays_of_any_type(array):
    np.save("a.npy", array)
    assert load("a.npy").blocks().tolist() == GRID


@pytest.mark.parametrize(
    ("array", "message"),
    [
        (np.array([[1, 258]]), "row 1, column 2: 258"),
        (np.array([[1, 268435459]]), "row 1, column 2: 268435459"),
        (np.array([[1, np.nan]]), "row 1, column 2: 'nan'"),
        (np.zeros((2, 2, 3)), "2D array"),
        (np.zeros((0, 4)), "no cells"),
        (np.array([[{}]]), "no array of numbers"),
        (np.arange(90000).reshape(300, 300), "different values"),
    ],
)
def test_arrays_that_are_no_maps(array, message):
    np.save("a.npy", array)
    with pytest.raises(MineglError, match=message):
        load("a.npy")


def test_pictures_in_other_modes_and_colours():
    pixels = Theme.built_in().map_colours[np.array(GRID)]
    Image.fromarray(pixels).quantize(8).save("a.png")
    assert load("a.png").blocks().tolist() == GRID
    pixels[0, 0] = (255, 0, 0, 0)
    pixels[1, 0, :3] += 4
    Image.fromarray(pixels).save("a.png")
    with pytest.warns(MineglWarning, match="nearest .* x=0, y=1, now stone"):
        assert load("a.png").blocks().tolist() == GRID
    Image.fromarray(np.array([[True, False]])).save("a.png")
    assert load("a.png", legend="#FFFFFF=air,*=gold").blocks().tolist() == [[0, 3]]


def test_blocks_of_one_colour_cannot_go_into_a_picture(make_theme, contents):
    theme = make_theme({"ice": 16, "snow": 17}, colour="#ffffff")
    with pytest.raises(MineglError, match="snow would come back from a PNG as ice"):
        save(World.from_blocks([[17]], theme=theme), "a.png")
    assert contents() == {}


@pytest.mark.parametrize("side", [9000, 10000, 60000])
def test_a_huge_picture_is_refused_by_its_header(side):
    Image.new("1", (1, 1)).save("a.png")
    data = bytearray(Path("a.png").read_bytes())
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    Path("a.png").write_bytes(data)
    with warnings.catch_warnings(action="error"), pytest.raises(MineglError, match="67,108,864 cells"):
        load("a.png")


def test_convert_replaces_only_with_force_and_keeps_a_state(cli, f_shape):
    save(World.from_blocks(f_shape), "a.mine", state={"gold": 3})
    assert cli("convert", "--seed", 7, "--size", "9xinf", "-o", "b.mine") == (0, "wrote b.mine\n", "")
    status, _, message = cli("convert", "a.mine", "-o", "b.mine")
    assert (status, "--force" in message, load("b.mine").seed) == (1, True, 7)
    assert cli("convert", "a.mine", "-o", "b.mine", "--force")[0] == 0
    assert (load("b.mine").blocks().tolist(), read_state("b.mine")) == (f_shape, {"gold": 3})


@pytest.mark.parametrize("suffix", SUFFIXES[1:6])
def test_convert_reads_a_save_once_and_tells_that_a_map_lacks_its_state(cli, suffix, f_shape, monkeypatch):
    save(World.from_blocks(f_shape), "a.mine", state={"gold": 3})
    reads, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: reads.append(path.name) or read_bytes(path))
    with warnings.catch_warnings(action="default"):
        status, _, said = cli("convert", "a.mine", "-o", f"b{suffix}")
    assert (status, said) == (0, f"minegl: b{suffix} leaves out some of a.mine: its state\n")
    assert cli("convert", "a.mine", "-o", "b.mine")[::2] == (0, "")
    assert reads.count("a.mine") == 2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--seed 1 -o b.txt", "must end in one of .mine"),
        ("--seed 1 --size 9xinf -o b.csv", "endless"),
        ("--seed 1 --size 65536x65536 -o b.tmx", "67,108,864"),
        ("--seed 1 -o no/b.mine", "no folder no"),
        ("a.csv --map-layer x -o b.mine", "for Tiled maps"),
        ("a.csv --generator mine -o b.mine", "for saves"),
        ("a.mine --legend 1=air -o b.csv", "for maps"),
    ],
)
def test_convert_refuses_in_one_line(cli, words, message, contents):
    status, _, said = cli("convert", *words.split())
    assert (status, said.count("\n"), contents()) == (1, 1, {})
    assert message in said
