"""The list of objects, and the fields of the selected one."""

import json
from dataclasses import replace
from math import isfinite
from typing import Any

from imgui_bundle import imgui

from minegl.editor.editor import Editor
from minegl.editor.gui.look import button, em

LIST_HEIGHT = 6  # In font sizes.
HINT = "Click for a point, or drag for an area.\nDrag an object to move it.\nDelete removes it."


class ObjectForm:
    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._new_property = ""
        self._property_to_focus: str | None = None

    def show(self) -> None:
        imgui.separator_text("Objects")
        self._list()
        toolbox, thing = self._editor.toolbox, self._editor.toolbox.selection
        if thing is None or toolbox.selected is None:
            imgui.text_disabled(HINT)
            return
        imgui.push_id(toolbox.selected)  # Text that was being typed must not pass to another object.
        imgui.push_item_width(-em(3.5))
        fields: dict[str, Any] = {
            name: imgui.input_text(name.capitalize(), getattr(thing, name))[1] for name in ("name", "kind")
        }
        for name in ("x", "y") if thing.shape == "point" or thing.points else ("x", "y", "width", "height"):
            _, value = imgui.input_double(name.capitalize(), getattr(thing, name), format="%.10g")
            if isfinite(value):
                fields[name] = value
        imgui.pop_item_width()
        imgui.separator_text("Properties")
        edited = replace(thing, properties=self._properties(thing.properties), **fields)
        imgui.pop_id()
        if edited != thing:
            toolbox.history.world.objects[toolbox.selected] = edited

    def _list(self) -> None:
        """A click on a row selects its object and goes there."""
        editor, objects = self._editor, self._editor.world.objects
        if imgui.begin_list_box("##objects", (-1, em(LIST_HEIGHT))):
            rows = imgui.ListClipper()
            rows.begin(len(objects))
            while rows.step():
                for index in range(rows.display_start, rows.display_end):
                    thing = objects[index]
                    if imgui.selectable(f"##{index}", index == editor.toolbox.selected)[0]:
                        editor.toolbox.selected = index
                        editor.go_to(thing.x + thing.width / 2, thing.y + thing.height / 2)
                    imgui.same_line()
                    imgui.text((thing.name or thing.kind or thing.shape).replace("\n", " "))
            imgui.end_list_box()

    def _properties(self, old: dict[str, Any]) -> dict[str, Any]:
        new = {}
        for index, (name, value) in enumerate(old.items()):
            imgui.push_id(index)
            removed = button("\uf00d", "Remove this property")
            imgui.same_line()
            if name == self._property_to_focus:
                imgui.set_keyboard_focus_here()
                self._property_to_focus = None
            imgui.set_next_item_width(em(8))
            changed, text = imgui.input_text("##value", _as_text(value))
            imgui.same_line()
            imgui.text(name)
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
