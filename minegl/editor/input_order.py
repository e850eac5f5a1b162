"""Makes input act in the order in which it was given, even when a stall has let it pile up."""

from minegl.kit import Input, Stage, Window


class InputOrder:
    """Gives a stage an early tick between two events, where it would otherwise get both in one `Input`.

    An `Input` has no order. From one alone, a zoom and a click could have come either way round, and two
    clicks look like one. Its `on_` methods are pyglet's handlers, and must come before any others.
    """

    def __init__(self, window: Window, stage: Stage) -> None:
        self._window, self._stage = window, stage
        self._input_at_last_event: Input | None = None

    def on_mouse_motion(self, *_: object) -> None:
        if self._stage.input is self._input_at_last_event:  # No tick has taken that event yet.
            self._stage.tick(self._window.take_input(self._stage))

    on_mouse_drag = on_close = on_mouse_motion

    def on_key_press(self, *_: object) -> None:
        self.on_mouse_motion()
        self._input_at_last_event = self._stage.input

    on_key_release = on_mouse_press = on_mouse_release = on_mouse_scroll = on_key_press
