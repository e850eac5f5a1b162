"""The fields of the selected object, in a panel of their own."""

import json
from dataclasses import replace
from typing import Any

from imgui_bundle import imgui

from minegl.editor.editor import Editor
from minegl.editor.gui.look import button, em
from minegl.world.objects import LARGEST

MOST_LINES = 10  # A longer value scrolls in its field.
HINT = "Click for a point, or drag for an area.\nDrag an object to move it, or a handle to resize it."
VALUE_FLAGS = imgui.InputTextFlags_.word_wrap | imgui.InputTextFlags_.ctrl_enter_for_new_line


class ObjectForm:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._new_property = ""
        self._property_to_focus: str | None = None

    def show(self) -> None:
        imgui.separator_text("Object")
        toolbox, thing = self._editor.toolbox, self._editor.toolbox.selected_object
        if thing is None or toolbox.selected is None:
            imgui.text_wrapped(HINT)
            return
        imgui.push_id(toolbox.selected)  # Text that was being typed must not pass to another object.
        imgui.push_item_width(-em(3.5))
        fields: dict[str, Any] = {
            name: imgui.input_text(name.capitalize(), getattr(thing, name))[1] for name in ("name", "kind")
        }
        numbers = ["x", "y"] if thing.shape == "point" or thing.points else ["x", "y", "width", "height"]
        for name in (*numbers, "angle"):
            _, value = imgui.input_double(name.capitalize(), getattr(thing, name), format="%.10g")
            if abs(value) <= LARGEST:  # A save could hold no other.
                fields[name] = value
        imgui.pop_item_width()
        imgui.separator_text("Properties")
        edited = replace(thing, properties=self._properties(thing.properties), **fields)
        imgui.pop_id()
        if edited != thing:
            toolbox.history.world.objects[toolbox.selected] = edited

    def _properties(self, old: dict[str, Any]) -> dict[str, Any]:
        new = {}
        for index, (name, value) in enumerate(old.items()):
            imgui.push_id(index)
            removed = button("\uf00d", "Remove this property")
            imgui.same_line()
            imgui.text(name)
            if name == self._property_to_focus:
                imgui.set_keyboard_focus_here()
                self._property_to_focus = None
            changed, text = _growing_field(_as_text(value))
            imgui.pop_id()
            if not removed:
                new[name] = _from_text(text) if changed else value
        flags = imgui.InputTextFlags_.enter_returns_true
        imgui.set_next_item_width(-1)
        entered, self._new_property = imgui.input_text_with_hint(
            "##new", "A new property's name, then Enter", self._new_property, flags
        )
        if entered and self._new_property:
            new.setdefault(self._new_property, "")
            self._property_to_focus, self._new_property = self._new_property, ""  # Its value is typed next.
        return new


def _growing_field(text: str) -> tuple[bool, str]:
    """A field as wide as the panel, and as high as its text."""
    padding, width = imgui.get_style().frame_padding, imgui.get_content_region_avail().x
    # The space gives a height to an empty last line, and the margin allows for a scroll bar.
    height = imgui.calc_text_size(f"{text} ", wrap_width=width - em(2)).y
    size = width, min(height, em(MOST_LINES)) + 2 * padding.y
    return imgui.input_text_multiline("##value", text, size, VALUE_FLAGS)


def _from_text(text: str) -> Any:
    """JSON, such as 3 or true, is that value. Anything else is text."""
    try:
        value = json.loads(text)
        json.dumps(value, allow_nan=False)  # A save could not hold NaN or 1e999.
    except ValueError:
        return text
    return value


def _as_text(value: Any) -> str:
    """A text that would be read as something else, such as "3", is shown in quotes."""
    is_plain = isinstance(value, str) and _from_text(value) == value
    return value if is_plain else json.dumps(value, ensure_ascii=False)
