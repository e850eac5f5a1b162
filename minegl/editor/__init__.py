"""The programs `minegl view` and `minegl edit`. Only the package `gui` needs imgui-bundle."""

from minegl.editor.viewer import Viewer

__all__ = ["Viewer"]
