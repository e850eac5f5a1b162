"""minegl installs and runs on machines that are less kind than a developer's."""

import shutil
import sys
import tomllib
from pathlib import Path

import opensimplex
import pytest
from packaging.markers import Marker
from packaging.tags import compatible_tags, cpython_tags, mac_platforms
from packaging.utils import parse_wheel_filename

from minegl import World

ROOT = Path(__file__).parents[1]
PLATFORMS = {
    "linux": [f"manylinux_2_{glibc}_x86_64" for glibc in range(5, 37)],
    "win32": ["win_amd64"],
    "darwin": list(mac_platforms((14, 0), "arm64")),
}


@pytest.mark.parametrize("system", PLATFORMS)
@pytest.mark.parametrize("minor", range(11, 16))
def test_every_locked_package_has_a_wheel(system, minor):
    version, platforms = (3, minor), PLATFORMS[system]
    usable = {*cpython_tags(version, [f"cp3{minor}"], platforms), *compatible_tags(version, None, platforms)}
    machine = {"python_full_version": f"3.{minor}.0", "sys_platform": system, "platform_release": "23.0.0"}
    lacking = []
    for package in tomllib.loads((ROOT / "uv.lock").read_text("utf-8"))["package"]:
        markers = package.get("resolution-markers")
        is_used = not markers or any(Marker(marker).evaluate(machine) for marker in markers)
        files = [wheel["url"].rpartition("/")[2] for wheel in package.get("wheels", [])]
        has_wheel = any(usable & parse_wheel_filename(file)[3] for file in files)
        if is_used and not has_wheel and package["name"] != "minegl":
            lacking.append(package["name"])
    assert lacking == []


@pytest.mark.skipif(sys.platform == "win32", reason="numba's cache cannot be sent elsewhere by HOME")
def test_it_runs_where_numba_can_write_no_cache(python, tmp_path):
    """Files stand where the caches' folders would be. Unlike permissions, they also stop root."""
    for source in (ROOT / "minegl", ROOT / "textures", Path(opensimplex.__file__).parent):
        shutil.copytree(source, tmp_path / source.name, ignore=shutil.ignore_patterns("__pycache__"))
    for module in list(tmp_path.rglob("*.py")):
        (module.parent / "__pycache__").touch()
    (home := tmp_path / "home").touch()
    code = "import minegl; print(minegl.__file__); print(minegl.World.generate(7, 16, 16).blocks().tolist())"
    result = python("-c", code, HOME=str(home), XDG_CACHE_HOME=str(home), NUMBA_CACHE_DIR="")
    assert result.stdout.splitlines() == [
        str(tmp_path / "minegl" / "__init__.py"),
        str(World.generate(7, 16, 16).blocks().tolist()),
    ], result.stderr
