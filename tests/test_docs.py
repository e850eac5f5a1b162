"""The manual's code runs, its commands parse, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

import minegl
from minegl.cli import _parse

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [p for p in PAGES if blocks(p, language)], ids=lambda page: page.name
    )


RECIPES = ROOT / "docs" / "recipes.md"


@pytest.mark.parametrize(
    "code", blocks(RECIPES, "python"), ids=re.findall("^## (.*)", RECIPES.read_text("utf-8"), re.M)
)
def test_a_recipe_runs_by_itself(gl, request, monkeypatch, tmp_path, library, python, code):
    if "import arcade" in code:  # Its window needs a display, and a process of its own.
        library("arcade")
        result = python("-c", code, **request.getfixturevalue("desktop"))
        assert result.returncode == 0, result.stderr
    else:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
        exec(compile(code, RECIPES.name, "exec"), {})


@pytest.mark.parametrize(
    "page", [p for p in PAGES if blocks(p, "python") and p != RECIPES], ids=lambda page: page.name
)
@pytest.mark.filterwarnings("ignore::minegl.MineglWarning")
def test_the_code_of_a_page_runs_in_order(gl, page, cli, tmp_path, library):
    if page.name == "shapes.md":
        library("pymunk")
    if page.name == "themes.md":
        cli("theme", "my-theme")
    namespace = {"__name__": "page", "__file__": str(tmp_path / "page.py")}
    for code in blocks(page, "python"):
        exec(compile(code, page.name, "exec"), namespace)


@pages_with("sh")
def test_commands_parse(page):
    for line in "".join(blocks(page, "sh")).splitlines():
        if command := re.match(r"(?:uv run )?minegl\b(.*)", line):
            assert _parse(shlex.split(command[1], comments=True)).command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, heading in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if heading:
            titles = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
            assert heading in [title.lower().replace(" ", "-") for title in titles]


def test_the_readme_shows_the_first_game_as_it_is():
    assert (ROOT / "examples" / "first_game.py").read_text("utf-8") in blocks(PAGES[0], "python")


def test_the_reference_names_everything_public():
    reference = (ROOT / "docs" / "api.md").read_text("utf-8")
    assert [name for name in minegl.__all__ if f"`{name}" not in reference] == []


def test_the_kits_manual_names_everything_public():
    from minegl import kit

    manual = (ROOT / "docs" / "kit.md").read_text("utf-8")
    assert [name for name in kit.__all__ if not re.search(rf"(`|import .*){name}\b", manual)] == []
