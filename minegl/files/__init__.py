"""Saves, maps from and for other tools, and blendmaps in and out. None of it needs OpenGL."""

from typing import TYPE_CHECKING

from minegl.lazy import lazy_names

if TYPE_CHECKING:
    from minegl.files.export.blendmaps import export_blendmaps as export_blendmaps
    from minegl.files.formats import load as load
    from minegl.files.formats import save as save
    from minegl.files.importer.blendmaps import import_blendmap as import_blendmap
    from minegl.files.saves.save_file import SaveFile as SaveFile
    from minegl.files.saves.save_file import read_save as read_save
    from minegl.files.saves.save_file import read_state as read_state
else:
    __all__, __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "export.blendmaps": ["export_blendmaps"],
            "formats": ["load", "save"],
            "importer.blendmaps": ["import_blendmap"],
            "saves.save_file": ["SaveFile", "read_save", "read_state"],
        },
    )
