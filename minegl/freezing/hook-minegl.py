"""Adds what PyInstaller cannot find by following imports, and takes out what a game never loads."""

import sys
from typing import Any

from PyInstaller.utils.hooks import check_requirement, collect_data_files, collect_submodules, copy_metadata

from minegl.assets import PACKAGE, SHADERS, TEXTURES
from minegl.freezing import kernels, linux

if not check_requirement("pyinstaller>=6.14.1"):  # Earlier ones leave out a part of NumPy 2.3.
    raise SystemExit("minegl needs PyInstaller 6.14.1 or later; run `pip install --upgrade pyinstaller`")

LEFT_OUT = ["editor", "freezing"]

# What each library imports only for its tests, for debugging or on other systems.
# A game that imports one of these itself still gets it.
UNUSED_IMPORTS = {
    "cffi": ["distutils", "setuptools"],
    "numba": ["numba.cuda", "numba.pycc", "numba.runtests", "numba.testing", "numba.tests", "pygments"],
    "numpy": ["numpy.testing"],
    "zstandard": ["zstandard.backend_cffi"],
}


def own_modules() -> list[str]:
    """They are found by their files, since importing some of them needs a display."""
    paths = [file.relative_to(PACKAGE).with_suffix("") for file in PACKAGE.rglob("*.py")]
    names = [".".join(["minegl", *path.parts]) for path in paths if path.parts[0] not in LEFT_OUT]
    return sorted(name.removesuffix(".__init__") for name in names)


def cut_unused_imports(graph: Any) -> None:
    """`excludedimports` would do this, but only for the imports that minegl itself makes."""
    for module in list(graph.iter_graph()):
        unused = tuple(f"{name}." for name in UNUSED_IMPORTS.get(module.identifier.partition(".")[0], []))
        for imported in list(graph.outgoing(module)):
            if f"{imported.identifier}.".startswith(unused):
                graph.removeReference(module, imported)


# PyInstaller reads the names below.

hiddenimports = [
    *own_modules(),
    *collect_submodules("moderngl_window.finders"),
    *collect_submodules("moderngl_window.loaders"),
    "fontpkg_comfortaa",
    "_cffi_backend",  # miniaudio imports it from C.
]
excludedimports = ["imgui_bundle", "minegl.editor.gui"]
datas = [
    # In a checkout these two are beside the package. A game has them inside it, as a wheel does.
    (str(SHADERS), "minegl/shaders"),
    (str(TEXTURES), "minegl/textures"),
    *collect_data_files("minegl", excludes=[*LEFT_OUT, "**/__pycache__"]),  # numba keeps its cache there.
    *collect_data_files("fontpkg_comfortaa"),
    *copy_metadata("minegl", recursive=True),  # This holds the libraries' licences.
]


def hook(api: Any) -> None:
    cut_unused_imports(api.module_graph)
    api.add_datas([(str(file), "minegl/compiled") for file in kernels.compile_for_players()])
    if sys.platform == "linux":
        linux.leave_out_system_libraries()
        api.analysis.binaries += linux.stripped_libraries()  # They take the place of the originals.
