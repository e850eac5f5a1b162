"""Looking round a world, as both the viewer and the editor do: cameras, layers, the hour and screenshots."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count
from math import floor
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minegl import Light, MineglError, TiltedCamera, WalkCamera, World
from minegl.editor import captions
from minegl.editor.frame_rate import FrameRate
from minegl.editor.input_order import InputOrder
from minegl.editor.repeat import Repeat
from minegl.editor.theme_watch import ThemeWatch
from minegl.editor.walker import Walker
from minegl.files.atomic import replacing
from minegl.kit import TICK, TICK_RATE, Hud, SideCamera, Stage, Window, orbited, toggled, zoomed
from minegl.rect import Rect
from minegl.render.frame import DEFAULT_LAYERS
from minegl.world.space import WalkSpace

if TYPE_CHECKING:
    from minegl import Renderer

PAN_SPEED, HURRY = 700.0, 3.0  # Pixels a second, and the factor by which Shift raises that.
ZOOM, ZOOM_STEP = 24, 2**0.25  # The first zoom, and the factor for one notch of the wheel.
SKY_ROOM = 64  # The camera may go this many blocks above the map.
GESTURE_TIME = 0.15  # A zoom gesture has ended after this many seconds with no turn of the wheel.
HOURS_A_SECOND = 4.0  # The time of day changes at this rate while its key is held.
NOTICE_TIME = 4.0  # Seconds.
READING_SPEED = 20  # Letters a second. A long notice stays until it can have been read.
POLL_TICKS = 12  # The theme's files are checked once in this many ticks.
BACKUP_TICKS = TICK_RATE
BACKGROUND = 0.1, 0.1, 0.12, 1.0  # This shows where no layer draws anything.
LAMP_RADIUS = 7.0  # How many blocks away the walker can see by lamplight.


class Explorer(Stage):
    flow_reach = 0  # Looking at a world must not change it.

    def __init__(self, world: World) -> None:
        super().__init__(world, zoom=ZOOM)
        self.look_at_ground()
        self.shown = set(DEFAULT_LAYERS)
        """The layers that are on, and "grid" and "cells" for the grids of chunks and of cells."""
        self.walker: Walker | None = None
        self.drawn_camera: SideCamera | WalkCamera = self.camera
        """That of the latest frame, which lies between two ticks."""
        self.uncovered: Callable[[tuple[int, int]], Rect] = lambda resolution: Rect(0, 0, *resolution)
        """Gives the pixels that no panel hides, which are all that need be drawn."""
        self.theme_watch = ThemeWatch(world)
        self.frame_rate = FrameRate()
        self.repeat = Repeat()
        self.helping = self._wants_screenshot = False
        self._right_held = False
        self._zoomed_at = -GESTURE_TIME
        self.notice, self._notice_until = "", 0.0

    # Input.

    def play_in(self, window: Window) -> None:
        order = InputOrder(window, self)
        window.pyglet_window.push_handlers(order)
        window.play(self)

    def on_input(self) -> None:
        keys = self.input
        self.shown ^= {name for key, name in captions.SWITCHES.items() if keys.pressed(key)}
        self.helping ^= keys.pressed("h", "f1")
        self._wants_screenshot |= keys.pressed("p", "f12")
        if keys.pressed("tab"):
            self.next_view()
        elif keys.pressed("escape"):
            self.leave_walk()
        self.repeat.tick()

    def leave_walk(self) -> None:
        if self.walker:
            self.next_view()

    def act(self) -> None:
        if self.theme_watch.world is not self.world:
            self.theme_watch = ThemeWatch(self.world)
        if self.walker:
            if self.walker.space.world is not self.world:
                self.walker.space = WalkSpace(self.world)
            self.walker.tick(self.input)
        else:
            self._steer()
        self.hour = (self.hour + self.input.axis("comma", "period") * HOURS_A_SECOND * TICK) % 24
        if self.time > self._notice_until or self.theme_watch.error:
            self.notice = ""
        if self.ticks % POLL_TICKS == 0 and self.theme_watch.poll():
            self.tell("The theme has been reloaded")

    def next_view(self) -> None:
        if self.walker:
            self.look_at(*self.walker.centre[:2])
            self.walker = None
        else:
            if isinstance(self.camera, TiltedCamera):
                eye = WalkCamera.standing(self.world, self.camera.x, self.camera.y)
                self.walker = Walker(self.world, eye)
            self.camera = toggled(self.camera)
        self.captures_mouse = self.walker is not None

    def _steer(self) -> None:
        keys = self.input
        if keys.wheel:
            self.camera = zoomed(self.camera, self.camera.zoom * ZOOM_STEP**keys.wheel, keys.mouse)
            self.look_at(self.camera.x, self.camera.y)
            self._zoomed_at = self.time
        speed = PAN_SPEED * TICK * (HURRY if keys.held("shift") else 1)
        dx, dy = keys.axis("a left", "d right") * speed, keys.axis("w up", "s down") * speed
        # The last of a drag can come in the tick in which its button is let go.
        right_drag, self._right_held = self._right_held or keys.held("mouse_right"), keys.held("mouse_right")
        if right_drag and isinstance(self.camera, TiltedCamera):
            self.camera = orbited(self.camera, keys.drag)
        else:
            dx, dy = dx - keys.drag[0], dy - keys.drag[1]
        self.go_to(self.camera.x + dx / self.camera.zoom, self.camera.y + dy / self.camera.zoom)

    def look_at_ground(self) -> None:
        world = self.world
        self.look_at(world.width / 2, min(world.ground + 1, world.bounds.height / 2))

    def go_to(self, x: float, y: float) -> None:
        """Move the camera, but never far from the map."""
        _, _, width, height = self.world.bounds
        self.camera = replace(self.camera, x=min(max(x, 0), width), y=min(max(y, -SKY_ROOM), height))

    # Files.

    def write_file(self, suffix: str, write: Callable[[Path], None]) -> None:
        """Write a file under the first free name in the current folder, and say how that went."""
        path = next(path for number in count(1) if not (path := Path(f"minegl-{number:03}{suffix}")).exists())
        try:
            write(path)
            message = f"Wrote {path}"
        except MineglError as error:
            message = str(error)
        self.tell(message)
        print(message, file=sys.stderr)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show a failure in the window, and carry on."""
        try:
            yield
        except MineglError as error:
            self.tell(str(error))

    def tell(self, notice: str) -> None:
        self.notice, self._notice_until = notice, self.time + max(NOTICE_TIME, len(notice) / READING_SPEED)

    # Drawing.

    def drawn_layers(self) -> set[str]:
        return self.shown - {"grid", "cells"}

    def view(self, resolution: tuple[int, int], blend: float = 1.0) -> SideCamera:
        """Unlike a game's, its zoom is in true pixels, so a larger window shows more."""
        x, y = self.focus(blend)
        return replace(self.camera, x=x, y=y)

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        from minegl.render.gl.headless import read_image

        renderer.world = self.world
        camera = self.walker.camera(blend) if self.walker else self.view(resolution, blend)
        self.drawn_camera = camera
        options: dict[str, Any] = {
            "layers": self.drawn_layers(),
            "grid": "grid" in self.shown,
            "time": self.time,
            "hour": self.hour,
            "ambient": self.ambient,
            "lights": [Light(camera.x, camera.y, LAMP_RADIUS)] if self.walker else [],
        }

        def show(**more: Any) -> None:
            if not {"sky", "walls"} <= self.drawn_layers():
                renderer.ctx.clear(*BACKGROUND)
            renderer.draw(camera, **options, **more)

        def screenshot(path: Path) -> None:
            show()
            with replacing(path) as file:
                read_image(renderer.ctx).save(file, "PNG")

        if self._wants_screenshot:
            self._wants_screenshot = False
            self.write_file(".png", screenshot)
        self.frame_rate.count()
        x, y, width, height = self.uncovered(resolution)
        renderer.ctx.scissor = x, resolution[1] - y - height, width, height
        self.draw_hud(hud := Hud(resolution))
        is_zooming = self.time - self._zoomed_at < GESTURE_TIME
        show(overlay=hud.sprites, stretch=is_zooming)
        renderer.ctx.scissor = None

    def place(self) -> str:
        if self.walker:
            return ", ".join(str(floor(part)) for part in self.walker.centre)
        x, y = self.input.cell
        kind = self.world.theme.blocks.get(self.world.block(x, y))
        return f"zoom {self.camera.zoom:.3g}   ·   {x}, {y}: {kind.name if kind else 'air'}"

    def view_name(self) -> str:
        if self.walker:
            return "Walk"
        return "Tilted" if isinstance(self.camera, TiltedCamera) else "Flat"
