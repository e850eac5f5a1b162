"""Lays out the editor's window: a bar above, a bar below, the panels at the sides, and any question."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from imgui_bundle import imgui

from minegl import WalkCamera
from minegl.editor import captions
from minegl.editor.editor import Editor
from minegl.editor.gui import look, menu
from minegl.editor.gui.backend import Backend
from minegl.editor.gui.events import Events
from minegl.editor.gui.look import ALARM, FIXED, FLOATING, Flags, button, em, slider
from minegl.editor.gui.object_form import ObjectForm
from minegl.editor.gui.outlines import Outlines
from minegl.editor.gui.overlay import Overlay
from minegl.editor.gui.pictures import Pictures
from minegl.editor.gui.question_box import QuestionBox
from minegl.editor.gui.side_panel import TOOLS, SidePanel
from minegl.editor.toolbox import Tool
from minegl.kit import SideCamera, Window
from minegl.rect import Rect

SIDE_WIDTH, FORM_WIDTH, TOP_HEIGHT, STATUS_HEIGHT = 17.5, 20, 2.6, 2.1  # In font sizes.
# Light has a button in the top bar. The long names are in the last column, which is the widest.
SWITCHES = "sky", "walls", "overland", "blocks", "decor", "liquids", "cells", "grid", "blendmap"
SWITCH_COLUMNS, SWITCH_WIDTH = 3, 5.5
LEAST_HEIGHT = 600  # Points. On a dense screen, the panels grow only as far as leaves them this much.
MOST_AMBIENT = 4.0
SETTLING_FRAMES = 6  # ImGui needs five to take Enter, add a field, focus it, and say that it wants text.
# In seconds. If ImGui knew of longer frames, it would take a tap before a stall for a held key.
LONGEST_FRAME = 0.1
KEYS = {
    "Middle-drag": "pan, as Space-drag and W A S D do",
    "Wheel": "zoom",
    "Home": "show the whole map",
    "Right-drag": "erase; in the tilted view, orbit",
    "Alt-click": "pick a swatch from the map",
    "[  and  ]": "size, also Page Down and Page Up",
    "-  and  =": "strength",
    "X": "see walls through blocks",
    "C  and  G": "the grids of cells and of chunks",
    "T": "let liquids flow",
    "Escape": "cancel the stroke, or select nothing",
    "Ctrl-Z  and  Ctrl-Y": "undo and redo",
    "Ctrl-X, -C, -V, -D": "cut, copy, paste, duplicate",
    "Shift-H  and  Shift-V": "flip",
    "Tab": "flat, tilted, walk",
    "F12": "screenshot",
    "H": "hide this",
}


class Gui:
    """Making one puts it on the editor. It lasts as long as the window."""

    def __init__(self, window: Window, editor: Editor) -> None:
        imgui.set_current_context(imgui.create_context())
        imgui.get_io().set_ini_filename("")
        native = window.pyglet_window
        look.apply(min(native.scale, max(window.resolution[1] / LEAST_HEIGHT, 1)))
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: native.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: native.set_clipboard_text(text)
        self._window, self._editor = window, editor
        self._backend, self._outlines = Backend(window.ctx), Outlines(window.ctx)
        self._events = Events(native, editor, self._settle)
        self._pictures = Pictures(self._backend)
        self._side_panel, self._object_form = SidePanel(editor, self._pictures), ObjectForm(editor)
        self._question_box = QuestionBox(editor)
        self._laid_out_at, self._title, self._was_typing = time.perf_counter(), "", False
        editor.draw_gui, editor.uncovered = self.draw, self._canvas

    def draw(self, resolution: tuple[int, int]) -> None:
        editor = self._editor
        self._lay_out(resolution)
        if not isinstance(editor.drawn_camera, WalkCamera):
            self._show_overlay(editor.drawn_camera, resolution)
        imgui.render()
        # Clearing the panels' ground costs a software driver much less than drawing it.
        for area in Rect(0, 0, *resolution).without(self._events.canvas):
            viewport = area.x, resolution[1] - area.bottom, area.width, area.height
            self._window.ctx.clear(*look.PANEL, viewport=viewport)
        self._backend.draw(imgui.get_draw_data(), resolution)
        self._pictures.end_frame()
        if (title := editor.document.path.name + " *" * editor.has_unsaved_edits) != self._title:
            self._window.retitle(title)
            self._title = title

    def _settle(self) -> None:
        """Have the panels act on their input now. Left to itself, ImGui would take some frames over it."""
        for _ in range(SETTLING_FRAMES):
            self._lay_out(self._window.resolution)
            imgui.end_frame()

    def _lay_out(self, resolution: tuple[int, int]) -> None:
        """Begin a frame of ImGui, in which the panels take their input."""
        editor, io, now = self._editor, imgui.get_io(), time.perf_counter()
        io.display_size = imgui.ImVec2(*resolution)
        io.delta_time = min(max(now - self._laid_out_at, 1e-4), LONGEST_FRAME)
        self._laid_out_at = now
        imgui.new_frame()
        if editor.question:
            editor.leave_walk()
            editor.repeat.stop()
        self._show_panels(*resolution)
        self._show_messages()
        self._question_box.show()
        # All that is typed into one field is one step to undo.
        if self._was_typing and not imgui.is_any_item_active() and not editor.stroke:
            editor.history.end_step()
        self._was_typing = imgui.is_any_item_active() and editor.toolbox.selected_object is not None

    def _show_overlay(self, camera: SideCamera, resolution: tuple[int, int]) -> None:
        editor, events = self._editor, self._events
        editor.move(events.point)  # The view can move under a pointer that stands still.
        if editor.toolbox.see_walls:
            self._outlines.draw(editor.world, camera, resolution)
        overlay = Overlay(editor, camera, resolution, events.canvas, self._pictures)
        if "cells" in editor.shown:
            overlay.cell_grid()
        overlay.map_edge()
        overlay.objects()
        overlay.selection()
        if editor.stroke or (events.on_canvas and not events.panning):
            overlay.cursor(events.point)

    def _canvas(self, resolution: tuple[int, int]) -> Rect:
        unit, (width, height) = look.FONT_SIZE * imgui.get_style().font_scale_dpi, resolution
        left = 0 if self._editor.walker else round(SIDE_WIDTH * unit)
        right = (
            width - round(FORM_WIDTH * unit) if left and self._editor.toolbox.tool is Tool.OBJECTS else width
        )
        return Rect.between(left, round(TOP_HEIGHT * unit), right, height - round(STATUS_HEIGHT * unit))

    def _show_panels(self, width: int, height: int) -> None:
        canvas = self._events.canvas = self._canvas((width, height))
        left, top, bottom = canvas.x, canvas.y, height - canvas.bottom
        with _panel("top", Rect(0, 0, width, top), Flags.no_scrollbar):
            self._top_bar()
        with _panel("status", Rect(0, height - bottom, width, bottom), Flags.no_scrollbar):
            self._status_bar()
        if left:
            with _panel("side", Rect.between(0, top, left, height - bottom)):
                rows = 1 + ceil(
                    len(SWITCHES) / SWITCH_COLUMNS
                )  # Those of the switches, which keep to the bottom.
                imgui.begin_child("tools", (0, -rows * imgui.get_frame_height_with_spacing()))
                self._side_panel.show()
                imgui.end_child()
                self._layers()
        if canvas.right < width:
            with _panel("object", Rect.between(canvas.right, top, width, height - bottom)):
                self._object_form.show()

    def _top_bar(self) -> None:
        editor, history = self._editor, self._editor.history
        self._file_menu()
        for label, hint, action, enabled in (
            ("\uf2ea  Undo", "Ctrl-Z", editor.undo, bool(history.done) or history.in_step),
            ("\uf2f9  Redo", "Ctrl-Y", editor.redo, bool(history.undone)),
        ):
            if button(label, hint, enabled=enabled, width=_third()):
                action()
            imgui.same_line()
        imgui.same_line(em(SIDE_WIDTH))
        if button(f"\uf1b2  {editor.view_name()}###view", "Flat, tilted or walk  (Tab)", width=em(5)):
            editor.next_view()
        imgui.same_line()
        if button("\uf06e  See walls", "See walls through blocks  (X)", lit=editor.toolbox.see_walls):
            editor.toolbox.see_walls = not editor.toolbox.see_walls
        imgui.same_line()
        if button("\uf0eb  Full bright", "No light or shadow  (5)", lit="light" not in editor.shown):
            editor.shown ^= {"light"}
        imgui.same_line(spacing=em(1))
        imgui.push_item_width(em(8))
        hour = slider(f"Hour  {captions.clock(editor.hour)}", editor.hour, 0, 23.99)
        imgui.same_line()
        ambient = slider(f"Ambient  {editor.ambient:.1f}", editor.ambient, 0, MOST_AMBIENT)
        imgui.pop_item_width()
        if (hour, ambient) != (editor.hour, editor.ambient):  # Whoever sets the light wants to see it.
            editor.hour, editor.ambient = hour, ambient
            editor.shown.add("light")
            editor.toolbox.see_walls = False
        imgui.same_line(spacing=em(1))
        if button("\uf773  Flow", "Let the liquids near the camera run  (T)", lit=editor.flowing):
            editor.switch_flow()
        imgui.same_line()
        editor.helping ^= button("\uf11c  Keys", "H", lit=editor.helping)

    def _file_menu(self) -> None:
        events = self._events
        if button("\uf07c  File", "", lit=events.menu_is_open, width=_third()):
            imgui.open_popup("file")
            events.menu_is_open = True
        imgui.set_next_window_pos((imgui.get_item_rect_min().x, events.canvas.y))
        if is_open := imgui.begin_popup("file"):
            if not events.menu_is_open:  # A key has been pressed.
                imgui.close_current_popup()
            menu.show_commands(self._editor)
            imgui.end_popup()
        events.menu_is_open &= is_open
        imgui.same_line()

    def _layers(self) -> None:
        imgui.separator_text("Show")
        for index, name in enumerate(SWITCHES):
            if column := index % SWITCH_COLUMNS:
                imgui.same_line(em(column * SWITCH_WIDTH))
            label = "Chunks" if name == "grid" else name.capitalize()
            if imgui.checkbox(label, name in self._editor.shown)[0]:
                self._editor.shown ^= {name}

    def _status_bar(self) -> None:
        """The hint gives way to the status if there is no room for both."""
        editor = self._editor
        status = f"{editor.place()}   ·   {editor.frame_rate.per_second:.0f} fps"
        left = imgui.get_window_width() - imgui.calc_text_size(status).x - em(0.7)
        hint = "W A S D walk, and Escape goes back." if editor.walker else TOOLS[editor.toolbox.tool][2]
        if imgui.calc_text_size(hint).x + em(2) < left:
            imgui.text_disabled(hint)
            imgui.same_line()
        imgui.set_cursor_pos_x(left)
        imgui.text(status)

    def _show_messages(self) -> None:
        editor, canvas = self._editor, self._events.canvas
        errors = [error for error in (editor.theme_watch.error, editor.document.recovery.error) if error]
        if errors or editor.notice:
            imgui.set_next_window_pos((canvas.x + canvas.width / 2, canvas.bottom - em(1)), pivot=(0.5, 1))
            imgui.begin("messages", flags=FLOATING | Flags.no_inputs | Flags.no_focus_on_appearing)
            imgui.push_text_wrap_pos(em(40))
            for error in errors:
                imgui.text_colored(ALARM, error)
            if editor.notice:
                imgui.text(editor.notice)
            imgui.pop_text_wrap_pos()
            imgui.end()
        if editor.helping:
            imgui.set_next_window_pos((canvas.right - em(1), canvas.y + em(1)), pivot=(1, 0))
            imgui.begin("keys", flags=FLOATING | Flags.no_inputs)
            for keys, meaning in KEYS.items():
                imgui.text(keys)
                imgui.same_line(em(10.5))
                imgui.text_disabled(meaning)
            imgui.end()


@contextmanager
def _panel(name: str, area: Rect, flags: int = 0) -> Iterator[None]:
    imgui.set_next_window_pos((area.x, area.y))
    imgui.set_next_window_size((area.width, area.height))
    imgui.begin(name, flags=FIXED | Flags.no_background | Flags.no_bring_to_front_on_focus | flags)
    yield
    imgui.end()


def _third() -> float:
    """The width of a button that lines up with the tools under it."""
    style = imgui.get_style()
    return (em(SIDE_WIDTH) - 2 * style.window_padding.x - 2 * style.item_spacing.x) / 3
