"""Shares a window's events among ImGui, the editor's tools, and the kit, which moves the camera."""

from collections.abc import Callable
from functools import partial
from typing import Any

from imgui_bundle import imgui
from pyglet.window import key, mouse

from minegl import TiltedCamera
from minegl.editor import dialogs
from minegl.editor.clips import HORIZONTAL, VERTICAL
from minegl.editor.editor import Editor
from minegl.editor.questions import Action
from minegl.editor.shapes import cell_at
from minegl.editor.toolbox import Tool
from minegl.rect import Rect
from minegl.render.cameras.flat import Point

BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
TEXT_KEYS = {
    key.LEFT: imgui.Key.left_arrow,
    key.RIGHT: imgui.Key.right_arrow,
    key.UP: imgui.Key.up_arrow,
    key.DOWN: imgui.Key.down_arrow,
    key.RETURN: imgui.Key.enter,
    key.NUM_ENTER: imgui.Key.enter,
} | {
    getattr(key, name.upper()): imgui.Key[name]
    for name in ("tab", "home", "end", "delete", "backspace", "escape", *"acvxyz")
}
MODIFIERS = {
    imgui.Key.mod_ctrl: (key.MOD_CTRL, key.LCTRL, key.RCTRL),
    imgui.Key.mod_shift: (key.MOD_SHIFT, key.LSHIFT, key.RSHIFT),
    imgui.Key.mod_alt: (key.MOD_ALT, key.LALT, key.RALT),
    imgui.Key.mod_super: (key.MOD_COMMAND, key.LCOMMAND, key.RCOMMAND),
}
# A German or Spanish keyboard has its plus where the right bracket would be, so the size needs a second pair.
SIZE_KEYS = {key.BRACKETLEFT: -1, key.BRACKETRIGHT: 1, key.PAGEDOWN: -1, key.PAGEUP: 1}
STRENGTH_KEYS = {key.MINUS: -1, key.NUM_SUBTRACT: -1, key.EQUAL: 1, key.PLUS: 1, key.NUM_ADD: 1}
STRENGTH_STEP = 0.1


class Events:
    """Its `on_` methods are pyglet's handlers, and the kit never sees an event for which one returns True.

    Tools and panels get events as they come and not once a frame. So when frames are slow, a stroke keeps its
    shape, and everything still acts in the order in which it was given.
    """

    def __init__(self, window: Any, editor: Editor, settle: Callable[[], None]) -> None:
        """`settle` has the panels act at once on all that ImGui has been sent."""
        self.canvas = Rect(0, 0, 0, 0)
        """The pixels that no panel covers."""
        self.pointer: Point = (-1.0, -1.0)
        self.panning = False
        """Whether Space is held, so that the left button drags the view."""
        self.menu_is_open = False
        self._window, self._editor, self._io = window, editor, imgui.get_io()
        self._settle = settle
        window.push_handlers(self)

    @property
    def on_canvas(self) -> bool:
        editor = self._editor
        is_covered = editor.question or editor.walker or self.menu_is_open
        return self.canvas.holds(cell_at(self.pointer)) and not is_covered

    @property
    def point(self) -> Point:
        """The pointer, in blocks."""
        resolution = self._window.get_framebuffer_size()
        return self._editor.view(resolution).to_world(self.pointer, resolution)

    def on_close(self) -> bool:
        self._editor.close()
        if self._editor.question and not self._window.visible:  # The kit hides a busy window that is closed.
            self._window.set_visible(True)
        return True

    def on_deactivate(self) -> None:
        self._editor.release()
        self._editor.repeat.stop()
        self._editor.regular = self.panning = False
        self._io.clear_input_keys()

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        ratio = self._window.get_framebuffer_size()[0] / max(self._window.width, 1)
        self.pointer = x * ratio + 0.5, (self._window.height - 1 - y) * ratio + 0.5
        self._io.add_mouse_pos_event(*self.pointer)
        self._editor.move(self.point)

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> bool:
        editor = self._editor
        if button not in BUTTONS or editor.walker:
            return True
        self.on_mouse_motion(x, y)
        editor.repeat.stop()
        on_canvas = self.on_canvas
        self._send_button(button, down=True)
        if not on_canvas:
            return True
        orbits = button == mouse.RIGHT and isinstance(editor.camera, TiltedCamera)
        if button == mouse.MIDDLE or self.panning or orbits:
            return False
        if modifiers & (key.MOD_ALT | key.MOD_OPTION):
            editor.toolbox.pick(self.point)
        else:
            editor.press(self.point, erasing=button == mouse.RIGHT)
        return True

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if self._editor.stroke and button != mouse.MIDDLE:
            self.on_mouse_motion(x, y)
            self._editor.release()
        if button in BUTTONS:
            self._send_button(button, down=False)

    def _send_button(self, button: int, *, down: bool) -> None:
        if not self.on_canvas or imgui.is_any_item_active():
            self._settle()  # The panels must first catch up with the pointer, and with what keys have done.
        self._io.add_mouse_button_event(BUTTONS[button], down)
        self._settle()

    def on_mouse_scroll(self, x: float, y: float, across: float, notches: float) -> bool:
        self._io.add_mouse_wheel_event(across, notches)
        return not self.on_canvas

    def on_text(self, text: str) -> None:
        if self._io.want_text_input:
            self._io.add_input_characters_utf8(text)
            self._settle()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        editor, typing = self._editor, self._io.want_text_input
        # Windows reports AltGr, with which many layouts type @ or ś, as Ctrl and Alt together.
        command = modifiers & (key.MOD_CTRL | key.MOD_COMMAND) and not modifiers & key.MOD_ALT
        shifted, self.menu_is_open = bool(modifiers & key.MOD_SHIFT), False
        self._note_key(symbol, modifiers, down=True)
        if editor.question:
            labels = list(editor.question.answers)
            if symbol in (key.RETURN, key.NUM_ENTER, key.ESCAPE):
                editor.answer(labels[-1 if symbol == key.ESCAPE else 0])
        elif typing and not (command and symbol in (key.S, key.Q, key.W)):
            pass
        elif command:
            if action := self._commands(shifted=shifted).get(symbol):
                # macOS reports no key that is let go under Command, so there a repeat would never end.
                repeats = symbol in (key.Z, key.Y) and not modifiers & key.MOD_COMMAND
                self._act(partial(editor.perform, action), repeats=repeats)
        elif editor.walker:
            return False
        elif action := self._edits(shifted=shifted).get(symbol):
            editor.perform(action)
            self._settle()  # Another tool may have another panel, which the next click must find.
        elif action := self._settings().get(symbol):
            self._act(action, repeats=symbol in SIZE_KEYS | STRENGTH_KEYS)
        else:
            return False
        if editor.question:
            self._settle()  # Its first field must be ready for the next key.
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._note_key(symbol, modifiers, down=False)

    def _act(self, action: Action, *, repeats: bool) -> None:
        if repeats:
            self._editor.repeat.start(action)
        else:
            action()

    def _note_key(self, symbol: int, modifiers: int, *, down: bool) -> None:
        self._editor.repeat.stop()
        for modifier, (bit, *symbols) in MODIFIERS.items():
            # In a modifier's own event, X11 gives the state from before it.
            held = down if symbol in symbols else bool(modifiers & bit)
            self._io.add_key_event(modifier, held)
            if modifier == imgui.Key.mod_shift:
                self._editor.regular = held
        if symbol in TEXT_KEYS and (self._io.want_text_input or not down):
            self._io.add_key_event(TEXT_KEYS[symbol], down)
        if symbol == key.SPACE:
            self.panning = down
        if self._io.want_text_input:
            self._settle()

    def _commands(self, *, shifted: bool) -> dict[int, Action]:
        """What keys do with Ctrl, or on macOS with Command."""
        editor = self._editor
        return {
            key.N: partial(dialogs.new, editor),
            key.O: partial(dialogs.open_file, editor),
            key.S: partial(dialogs.save_as, editor) if shifted else editor.save,
            key.R: partial(dialogs.resize, editor),
            key.I: partial(dialogs.import_mask, editor),
            key.E: partial(dialogs.export, editor),
            key.Q: editor.close,
            key.W: editor.close,
            key.Z: editor.redo if shifted else editor.undo,
            key.Y: editor.redo,
            key.A: editor.select_all,
            key.X: editor.cut,
            key.C: editor.copy,
            key.V: partial(editor.paste, self.point if self.on_canvas else None),
            key.D: editor.toolbox.duplicate,
        }

    def _edits(self, *, shifted: bool) -> dict[int, Action]:
        """The plain keys that end any stroke before they act."""
        toolbox = self._editor.toolbox
        tools = {getattr(key, tool.value): partial(toolbox.choose_tool, tool) for tool in Tool}
        flips = {key.H: partial(toolbox.flip, HORIZONTAL), key.V: partial(toolbox.flip, VERTICAL)}
        return {
            **tools,
            key.DELETE: toolbox.delete,
            key.BACKSPACE: toolbox.delete,
            **(flips if shifted else {}),
        }

    def _settings(self) -> dict[int, Action]:
        """The other plain keys."""
        editor, toolbox = self._editor, self._editor.toolbox

        def strengthen(sign: int) -> None:
            strength = toolbox.softness.strength + sign * STRENGTH_STEP
            toolbox.softness.strength = min(max(strength, STRENGTH_STEP), 1)

        def switch_see_walls() -> None:
            toolbox.see_walls = not toolbox.see_walls

        def switch_cell_grid() -> None:
            editor.shown ^= {"cells"}

        def fit_map() -> None:
            editor.wants_whole_map = True

        sizes = {symbol: partial(toolbox.grow, sign) for symbol, sign in SIZE_KEYS.items()}
        strengths = {symbol: partial(strengthen, sign) for symbol, sign in STRENGTH_KEYS.items()}
        return {
            **sizes,
            **strengths,
            key.X: switch_see_walls,
            key.C: switch_cell_grid,
            key.HOME: fit_map,
            key.T: editor.switch_flow,
            key.ESCAPE: editor.cancel,
        }
