"""Makes keys work in every keyboard layout.

pyglet knows a key only by the character that it types, so a Russian keyboard would have no W and a French
one no digits. We also read the key's place, which is the character that a US keyboard has there. Only
pyglet's private handlers see that, so each system has a hook on them that takes note of it.
"""

import sys
from ctypes import byref, c_int, create_string_buffer
from functools import wraps
from importlib import import_module
from inspect import unwrap
from typing import Any

# Places by the systems' own codes for keys. A space stands for a key that types nothing.
PC_PLACES = dict(enumerate("  1234567890-=  qwertyuiop[]  asdfghjkl;'` \\zxcvbnm,./"))
MAC_PLACES = dict(enumerate("asdfhgzxcv bqweryt123465=97-80]ou[ip lj'k;\\,/nm."))
FUNCTION_KEYS = range(0xFF00, 0x10000)  # pyglet's symbols for Shift, Enter, the arrows and the like.

X11_FIRST_CODE = 8  # X11 adds this to the PC's scan codes.
X11_LAYOUT_BITS = 0x6010  # These bits of an event's state give the active layout and Num Lock.
WINDOWS_KEY_MESSAGES = 0x100, 0x101, 0x104, 0x105  # WM_KEYDOWN, WM_KEYUP, WM_SYSKEYDOWN and WM_SYSKEYUP.


def symbol_for(label: int | None, place: str) -> int:
    """The symbol of the key that types `label`, and that is at `place` on a US keyboard.

    A Latin letter keeps its name wherever it is, so that Ctrl-Z is on the key marked Z. So does the
    punctuation that games use. The top row is always the digits, and other keys are named by their place.
    """
    typed = chr(label) if label and label < 128 else " "
    # Hebrew has its slash in the place of Q, which would leave it with no Q.
    punctuation = ",." if place.isalpha() else ",.-=+/[]"
    keeps_label = not place.isdigit() and (typed.isalpha() or typed in punctuation)
    return ord(typed.lower() if keeps_label else place)


class Layout:
    def __init__(self, window: Any) -> None:
        """`window` is pyglet's."""
        self._place = " "  # That of the key whose event pyglet is handling.
        self._held: dict[str, int] = {}  # The symbol with which the key at each place went down.
        {"win32": self._watch_windows, "darwin": self._watch_macos}.get(sys.platform, self._watch_x11)(window)

    def symbol(self, label: int | None, *, pressed: bool) -> int | None:
        """Our symbol for the key that pyglet is now reporting as `label`."""
        place, self._place = self._place, " "
        if place == " " or (label or 0) in FUNCTION_KEYS:
            return label
        if pressed:
            self._held[place] = symbol_for(label, place)
        # A key comes up as it went down, even if Shift or the layout has changed meanwhile.
        return self._held.get(place, label)

    def _watch_windows(self, window: Any) -> None:
        handle = window._event_key

        def on_key(message: int, virtual_key: int, details: int) -> Any:
            # The ninth bit of the scan code marks extended keys, which are not in the table.
            self._place = PC_PLACES.get(details >> 16 & 0x1FF, " ")
            return handle(message, virtual_key, details)

        window._event_handlers.update(dict.fromkeys(WINDOWS_KEY_MESSAGES, on_key))

    def _watch_macos(self, _: Any) -> None:
        view: Any = import_module("pyglet.window.cocoa.pyglet_view")
        read = unwrap(view.getSymbol)  # An earlier window may have left its hook.

        @wraps(read)
        def on_key(event: Any) -> Any:
            self._place = MAC_PLACES.get(event.keyCode(), " ")
            return read(event)

        view.getSymbol = on_key

    def _watch_x11(self, window: Any) -> None:
        def on_key(event: Any) -> tuple[str | None, int]:
            self._place = PC_PLACES.get(event.xkey.keycode - X11_FIRST_CODE, " ")
            label = _x11_label(event)
            return _x11_text(window, event), label

        window._event_text_symbol = on_key


def _x11_label(event: Any) -> int:
    """The key's symbol without Shift. pyglet takes a key for held until it comes up with the same symbol."""
    from pyglet.libs.x11 import xlib

    key_event, label = xlib.XKeyEvent.from_buffer_copy(event.xkey), xlib.KeySym()
    key_event.state &= X11_LAYOUT_BITS
    xlib.XLookupString(key_event, None, 0, byref(label), None)
    return int(label.value)


def _x11_text(window: Any, event: Any) -> str | None:
    """What a key types. pyglet's own reading fails on two characters at once, which Arabic's B key gives."""
    from pyglet.libs.x11 import xlib

    # The input method takes a dead key, and sends the composed character as a later event.
    if xlib.XFilterEvent(event, window._window) or event.type != xlib.KeyPress:
        return None
    buffer = create_string_buffer(1024)
    if window._x_ic:
        xlib.Xutf8LookupString(window._x_ic, event.xkey, buffer, len(buffer) - 1, None, byref(c_int()))
    else:  # pyglet opens no input method unless the locale is UTF-8.
        xlib.XLookupString(event.xkey, buffer, len(buffer) - 1, None, None)
    text = buffer.value.decode(errors="ignore")
    return text if text == "\r" or (text >= " " and text != "\x7f") else None
