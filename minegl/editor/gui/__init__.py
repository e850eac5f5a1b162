"""The editor's panels and overlays, made with Dear ImGui."""

from minegl.editor.gui.gui import Gui

__all__ = ["Gui"]
