"""What the keys and the mouse do in `minegl view`, and what it shows."""

import sys
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from math import floor, hypot
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minegl import Block, Light, MineglError, TiltedCamera, WalkCamera, World, save
from minegl.editor import captions
from minegl.editor.backup import Backup
from minegl.editor.frame_rate import FrameRate
from minegl.editor.theme_watch import ThemeWatch
from minegl.editor.walker import Walker
from minegl.files.atomic import replacing
from minegl.kit import TICK, TICK_RATE, Hud, SideCamera, Stage, orbited, toggled, zoomed

if TYPE_CHECKING:
    from minegl import Renderer

PAN_SPEED, HURRY = 700.0, 3.0  # Pixels a second, and the factor by which Shift raises that.
ZOOM, ZOOM_STEP = 24, 2**0.25  # The first zoom, and the factor for one notch of the wheel.
SKY_ROOM = 64  # The camera may go this many blocks above the map.
CLICK_SLOP = 4  # A press that moves no more pixels than this is a click, and not a drag.
GESTURE_TIME = 0.15  # A zoom gesture has ended after this many seconds with no turn of the wheel.
HOURS_A_SECOND = 4.0  # The time of day changes at this rate while its key is held.
NOTICE_TIME = 4.0  # Seconds.
POLL_TICKS = 12  # The theme's files are checked once in this many ticks.
BACKUP_TICKS = TICK_RATE
BACKGROUND = 0.1, 0.1, 0.12, 1.0  # This shows where no layer draws anything.
LAMP_RADIUS, REACH = 7.0, 6.0  # How many blocks away the walker can see by lamplight, and edit.


class Viewer(Stage):
    def __init__(self, world: World, backup: Backup | None = None) -> None:
        super().__init__(world, zoom=ZOOM)
        self.look_at(world.width / 2, min(world.ground + 1, world.bounds.height / 2))
        self.shown = {"sky", "overland", "walls", "blocks", "decor", "light"}
        """The layers that are on, and "grid" if that is."""
        self.walker: Walker | None = None
        self._backup = backup
        self._saved = world, world.revision
        self.theme_watch = ThemeWatch(world)
        self.frame_rate = FrameRate()
        self.helping, self._wants_screenshot = True, False
        self._brush = 0
        self._travel: dict[str, float] = {}  # The pixels moved since each held button went down.
        self._zoomed_at = -GESTURE_TIME
        self.notice, self._notice_until = "", 0.0

    @property
    def brush(self) -> int:
        """The block that a right click places."""
        blocks = list(self.world.theme.blocks)
        return blocks[self._brush % len(blocks)]

    @property
    def has_unsaved_edits(self) -> bool:
        return self._saved != (self.world, self.world.revision)

    # Input.

    def on_input(self) -> None:
        keys = self.input
        self.shown ^= {name for key, name in captions.SWITCHES.items() if keys.pressed(key)}
        self.helping ^= keys.pressed("h", "f1")
        self._brush += keys.pressed("e") - keys.pressed("q")
        self._wants_screenshot |= keys.pressed("p", "f12")
        if keys.pressed("f2"):
            self._write(".mine", self._save)
        if keys.pressed("tab") or (keys.pressed("escape") and self.walker):
            self._next_view()
        elif keys.pressed("escape"):
            self.stop()

    def act(self) -> None:
        if self.theme_watch.world is not self.world:
            self.theme_watch = ThemeWatch(self.world)
        if self.walker:
            self.walker.world = self.world
            self.walker.tick(self.input)
        else:
            self._steer()
        self.hour = (self.hour + self.input.axis("comma", "period") * HOURS_A_SECOND * TICK) % 24
        if self._clicked("mouse_left"):
            self._edit(Block.AIR)
        if self._clicked("mouse_right"):
            self._edit(self.brush)
        if self.time > self._notice_until or self.theme_watch.error:
            self.notice = ""
        if self.ticks % POLL_TICKS == 0 and self.theme_watch.poll():
            self._tell("The theme has been reloaded")
        if self.ticks % BACKUP_TICKS == 0 and self._backup and self.has_unsaved_edits:
            self._backup.write(self.world)

    def _next_view(self) -> None:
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
        right_drag = keys.held("mouse_right") or "mouse_right" in self._travel
        if right_drag and isinstance(self.camera, TiltedCamera):
            self.camera = orbited(self.camera, keys.drag)
        else:
            dx, dy = dx - keys.drag[0], dy - keys.drag[1]
        camera, bounds = self.camera, self.world.bounds
        x, y = camera.x + dx / camera.zoom, camera.y + dy / camera.zoom
        self.camera = replace(camera, x=min(max(x, 0), bounds.width), y=min(max(y, -SKY_ROOM), bounds.height))

    def _clicked(self, button: str) -> bool:
        """True as the button comes up, unless it was dragged. In the walk there is no dragging."""
        if self.walker:
            return self.input.pressed(button)
        if button in self._travel or self.input.held(button):
            self._travel[button] = self._travel.get(button, 0.0) + hypot(*self.input.drag)
            return not self.input.held(button) and self._travel.pop(button) <= CLICK_SLOP
        return False

    def _edit(self, block: int) -> None:
        x, y = self.input.cell
        if self.walker:
            eye = self.walker.camera()
            x, y = eye.pick(self.world, (500, 500), (1001, 1001))  # The middle pixel lies straight ahead.
            if self.walker.occupies(x, y) or hypot(x + 0.5 - eye.x, y + 0.5 - eye.y, eye.z - 0.5) > REACH:
                return
        if not block:
            x, y = self.world.anchor(x, y)
        self.world.fill(x, y, 1, 1, block)  # Unlike set_block, this ignores a click beside the map.

    # Files.

    def _write(self, suffix: str, write: Callable[[Path], None]) -> None:
        """Write a file under the first free name in the current folder, and say how that went."""
        path = next(path for number in count(1) if not (path := Path(f"minegl-{number:03}{suffix}")).exists())
        try:
            write(path)
            message = f"Wrote {path}"
        except MineglError as error:
            message = str(error)
        self._tell(message)
        print(message, file=sys.stderr)

    def _save(self, path: Path) -> None:
        save(self.world, path)
        self._saved = self.world, self.world.revision
        if self._backup:
            self._backup.discard()

    def _tell(self, notice: str) -> None:
        self.notice, self._notice_until = notice, self.time + NOTICE_TIME

    # Drawing.

    def view(self, resolution: tuple[int, int], blend: float = 1.0) -> SideCamera:
        """Unlike a game's, its zoom is in true pixels, so a larger window shows more."""
        x, y = self.focus(blend)
        return replace(self.camera, x=x, y=y)

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        from minegl.render import read_image

        renderer.world = self.world
        camera = self.walker.camera(blend) if self.walker else self.view(resolution, blend)
        options: dict[str, Any] = {
            "layers": self.shown - {"grid"},
            "grid": "grid" in self.shown,
            "time": self.time,
            "hour": self.hour,
            "ambient": self.ambient,
            "lights": [Light(camera.x, camera.y, LAMP_RADIUS)] if self.walker else [],
        }

        def show(**more: Any) -> None:
            if not {"sky", "walls"} <= self.shown:
                renderer.ctx.clear(*BACKGROUND)
            renderer.draw(camera, **options, **more)

        def screenshot(path: Path) -> None:
            show()
            with replacing(path) as file:
                read_image(renderer.ctx).save(file, "PNG")

        if self._wants_screenshot:
            self._wants_screenshot = False
            self._write(".png", screenshot)
        self.frame_rate.count()
        self.draw_hud(hud := Hud(resolution))
        show(overlay=hud.sprites, stretch=self.time - self._zoomed_at < GESTURE_TIME)

    def draw_hud(self, hud: Hud) -> None:
        brush, fps = self.world.theme.blocks[self.brush].name, self.frame_rate.per_second
        captions.read_outs(
            hud, fps=fps, place=self._place(), hour=self.hour, brush=brush, seed=self.world.seed
        )
        if self.walker:
            captions.cross(hud)
        if self.helping:
            captions.help_card(hud, self._view_name(), self.shown)
        captions.errors(hud, self.theme_watch.error, self._backup.error if self._backup else "")
        if self.notice:
            captions.notice(hud, self.notice)

    def _place(self) -> str:
        if self.walker:
            return ", ".join(str(floor(part)) for part in self.walker.centre)
        x, y = self.input.cell
        kind = self.world.theme.blocks.get(self.world.block(x, y))
        return f"zoom {self.camera.zoom:.3g}   ·   {x}, {y}: {kind.name if kind else 'air'}"

    def _view_name(self) -> str:
        if self.walker:
            return "Walk"
        return "Tilted" if isinstance(self.camera, TiltedCamera) else "Flat"
