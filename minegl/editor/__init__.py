"""The window of `minegl view`, for looking round a world and editing it."""

from minegl.editor.viewer import Viewer

__all__ = ["Viewer"]
