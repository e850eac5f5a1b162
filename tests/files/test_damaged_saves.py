"""A save whose JSON is wrong is named as damaged, and is never written over."""

from contextlib import suppress
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from minegl import MineglError, load, save
from tests.files.saves import FORMAT_1, cells, places, rewrite, terraces

VALUES = [None, True, -1, -(10**30), 0.5, float("nan"), "text", [], [[]], {}, {"a": 1}]


def may_be_meant(place, value):
    """Whether the value is a right one, for another world."""
    return (
        (place == ("seed",) and value in (-1, "text"))
        or (place == ("height",) and value is None)
        or (place[-1] in ("borders", "ground_was_given") and value is True)
        or (place[-1] == "open_under_islands" and isinstance(value, bool))
        or (place[-1] == "name" and value == "text")
        or (place[:2] == ("generator", "settings") and place[-1] != "borders" and value == 0.5)
    )


@pytest.mark.filterwarnings("error::minegl.MineglWarning")
@pytest.mark.parametrize("kind", ["mine", "grid", "function"])
@pytest.mark.parametrize("version", [1, 3])
def test_a_wrong_type_sign_or_missing_key_never_gives_another_world(kind, version):
    path, generator = Path("a.mine"), terraces if kind == "function" else None
    path.write_bytes((FORMAT_1 / f"{kind}.mine").read_bytes())
    world = load(path, generator=generator)
    if version == 3:
        save(world, path)
    good, expected, refusals = path.read_bytes(), cells(world, 0, 0, 70, 80), []

    @settings(max_examples=80, suppress_health_check=list(HealthCheck))
    @given(st.data(), st.sampled_from([*VALUES, "missing", "missing"]))
    def check(data, value):
        def mutate(header):
            # The top key is drawn first, or else the long lists would get nearly all the mutations.
            top = data.draw(st.sampled_from(list(header)))
            place = data.draw(st.sampled_from([(top,), *places(header[top], (top,))]))
            assume(not may_be_meant(place, value))
            parent = reduce(getitem, place[:-1], header)
            if value == "missing":
                del parent[place[-1]]
            else:
                parent[place[-1]] = value

        path.write_bytes(good)
        rewrite(path, mutate)
        bad = path.read_bytes()
        try:
            opened = load(path, generator=generator)
        except MineglError as error:
            refusals.append(error)
            assert "a.mine is damaged" in str(error)
            with suppress(MineglError):
                save(world, path)
            assert path.read_bytes() == bad
        else:  # as when the name of an unused block is missing
            assert cells(opened, 0, 0, 70, 80) == expected
            assert (opened.seed, opened.bounds, opened.ground) == (world.seed, world.bounds, world.ground)

    check()
    assert len(refusals) > 50
