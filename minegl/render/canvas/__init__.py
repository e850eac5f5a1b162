"""The canvases, on which the flat view paints each pixel once, and which of their pixels are stale."""
