"""The save or map that a world was loaded from."""

from pathlib import Path


class Origin:
    """A format that needs more in order to save the world again, such as Tiled's, adds it in a subclass."""

    def __init__(self, path: Path, extras: list[str]) -> None:
        self.name = str(path)
        """The path as the user wrote it, for messages."""
        self.path = path.resolve()
        """The file that was read, whatever the current folder is later."""
        self.extras = extras
        """The names of what the file holds and the world does not, so that `save` can say what it omits."""

    def after_resizing(self) -> "Origin":
        """The origin of a world whose cells no longer line up with those of the file."""
        return self
