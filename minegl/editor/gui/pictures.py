"""The textures of the pictures that the panels and the overlay show."""

from collections.abc import Callable, Hashable

from imgui_bundle import imgui
from PIL import Image

from minegl.editor.gui.backend import Backend


class Pictures:
    """A texture is made when it is first shown, and released once a frame has not shown it."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._textures: dict[Hashable, int] = {}
        self._shown: set[Hashable] = set()

    def get(self, key: Hashable, make: Callable[[], Image.Image]) -> imgui.ImTextureRef:
        """`key` must change whenever the picture would."""
        if key not in self._textures:
            self._textures[key] = self._backend.add_texture(make())
        self._shown.add(key)
        return imgui.ImTextureRef(self._textures[key])

    def end_frame(self) -> None:
        for key in self._textures.keys() - self._shown:
            self._backend.remove_texture(self._textures.pop(key))
        self._shown.clear()
