"""Saves, maps from and for other tools, and blendmaps in and out. None of it needs OpenGL."""

from minegl.files.export.blendmaps import export_blendmaps
from minegl.files.formats import load, save
from minegl.files.importer.blendmaps import import_blendmap
from minegl.files.saves.save_file import SaveFile, read_save, read_state

__all__ = ["SaveFile", "export_blendmaps", "import_blendmap", "load", "read_save", "read_state", "save"]
