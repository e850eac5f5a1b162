"""Saves, maps from and for other tools, and blendmaps for other engines. None of it needs OpenGL."""

from minegl.files.export.blendmaps import export_blendmaps
from minegl.files.formats import load, save
from minegl.files.saves.save_file import SaveFile, read_save, read_state

__all__ = ["SaveFile", "export_blendmaps", "load", "read_save", "read_state", "save"]
