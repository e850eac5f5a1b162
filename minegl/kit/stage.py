"""A world and the actors in it, advanced one tick at a time by records of input."""

from collections.abc import Iterable
from dataclasses import replace
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Self, TypeVar

from PIL import Image

from minegl.errors import BadValue
from minegl.generators.seeds import seed_number
from minegl.kit.body import Body
from minegl.kit.cameras import SideCamera, zoomed
from minegl.kit.clock import TICK
from minegl.kit.collision import Box
from minegl.kit.fonts import Font
from minegl.kit.hud import Hud, scale_of
from minegl.kit.input import Input, UsedKeys
from minegl.kit.neighbours import Neighbours
from minegl.kit.particles import Particles, Spray
from minegl.kit.sound import Speaker
from minegl.rect import Rect
from minegl.render import Camera, Sprite
from minegl.world.light import Light
from minegl.world.world import World

if TYPE_CHECKING:
    from minegl.render import Renderer

A = TypeVar("A", bound=Body)

FLOOR_ROOM = 2  # Blocks under the map that the camera may show, so that the HUD hides nobody on the floor.
FLOW_TICKS = 2  # from one step of the liquids' flow to the next
FLOW_STRIDE = 16  # The area that flows follows the camera by this many blocks at a time.
FOLLOW_EASE = 0.12  # The share of the distance to its actor that the camera covers in a tick.


class Stage:
    """Use it as it is, or subclass it and write `act`, `on_input` and `draw_hud`."""

    flow_reach = 64
    """Liquids flow within about this many blocks of the camera. With 0 they stand still."""
    captures_mouse = False
    """Whether the window hides the pointer and reports all its movement as `Input.drag`."""
    layers: Iterable[str] | None = None
    """The layers of the world that are drawn, as for `Renderer.draw`. None gives the usual ones."""
    font: Font = None
    """The HUD's typeface."""

    def __init__(self, world: World, *actors: Body, zoom: float = 32) -> None:
        """The camera follows the first actor. `zoom` is in points, so it grows with the window."""
        self.world = world
        """Can be replaced at any time, as for the next level. The actors stay."""
        self.hour = 12.0
        """The time of day that is drawn, from 0 to 24. It stays as it is set."""
        self.ambient = 1.0
        """Multiplies the light of unlit rock; 0 is black."""
        self.input = Input()
        self.ticks = 0
        """How many ticks the actors have had. The count stands still during a pause."""
        self.paused = False
        self.stopped = False
        self.random = Random(seed_number(world.seed))
        """Seeded by the world, so that a replay meets the same luck."""
        self.speaker = Speaker()
        self.neighbours = Neighbours()
        self.camera: SideCamera = Camera(world.width / 2, world.ground, zoom)
        self.followed: Body | None = None
        self._previous_focus = self.camera.x, self.camera.y
        self._actors: dict[Body, None] = {}
        self._particles = Particles()
        self._used_keys = UsedKeys()
        for actor in actors:
            self.add(actor)
        if actors:
            self.follow(actors[0])

    # What a subclass writes.

    def act(self) -> None:
        """Called once a tick, after the actors."""

    def on_input(self) -> None:
        """Called first in every tick, even during a pause. Escape stops, F5 pauses, and F6 steps."""
        if self.input.pressed("escape"):
            self.stop()
        elif self.input.pressed("f5"):
            self.start() if self.paused else self.pause()
        elif self.input.pressed("f6"):
            self.pause()
            self.step()

    def draw_over_world(self, renderer: "Renderer", camera: SideCamera, resolution: tuple[int, int]) -> None:
        """Called once a frame, after the world and before the HUD, for drawing with `renderer.ctx`."""

    def draw_hud(self, hud: Hud) -> None:
        """Called once a frame, to write over the world."""

    # Actors.

    def add(self, actor: A) -> A:
        """An actor that is added during a tick first acts in the next."""
        if actor.alive:
            raise BadValue(f"this {type(actor).__name__} is already on a stage; remove it first")
        actor.stage, actor.age = self, 0.0
        actor.picture()  # This makes a misspelt image fail here, and not in the first frame.
        actor.alive = True
        actor.teleport(actor.x, actor.y)
        self._actors[actor] = None
        return actor

    def remove(self, actor: Body) -> None:
        """It is gone at once, and does not act again. Removing it twice does no harm."""
        if actor in self._actors:
            del self._actors[actor]
            actor.alive = False
            self.neighbours.remove(actor)

    def actors(self, kind: type[A]) -> list[A]:
        """The actors of a class, in the order in which they were added."""
        return [actor for actor in self._actors if isinstance(actor, kind)]

    def overlapping(self, box: Box, kind: type[A]) -> list[A]:
        return [actor for actor in self.neighbours.overlapping(*box) if isinstance(actor, kind)]

    def follow(self, actor: Body) -> None:
        """Cut to an actor, and keep the camera on it."""
        self.followed = actor
        self.look_at(actor.x, actor.y)

    def look_at(self, x: float, y: float) -> None:
        """Cut to a place."""
        self.camera, self._previous_focus = replace(self.camera, x=x, y=y), (x, y)

    def burst(self, spray: Spray, x: float, y: float) -> None:
        self._particles.burst(spray, x, y, self.time)

    # Time.

    @property
    def time(self) -> float:
        """Seconds of play."""
        return self.ticks * TICK

    def tick(self, record: Input | None = None) -> None:
        """Take one record of input, and step unless paused."""
        record = record or Input()
        self._used_keys.forget_released(record)
        self.input = self._used_keys.hidden_in(record)
        self._previous_focus = self.camera.x, self.camera.y
        self.on_input()
        self.input = self._used_keys.hidden_in(self.input)
        if not (self.paused or self.stopped):
            self.step()

    def replay(self, records: Iterable[Input]) -> Self:
        """Tick through records, with no window, until they run out or the stage stops."""
        for record in records:
            self.tick(record)
            if self.stopped:
                break
        return self

    def step(self) -> None:
        """Move everything on by one tick, paused or not."""
        actors = list(self._actors)
        for actor in actors:
            actor.previous = actor.x, actor.y
        for actor in actors:
            if actor in self._actors:
                actor.age += TICK
                actor.act()
        self.act()
        if self.followed:
            x, y = self.camera.x, self.camera.y
            x, y = x + (self.followed.x - x) * FOLLOW_EASE, y + (self.followed.y - y) * FOLLOW_EASE
            self.camera = replace(self.camera, x=x, y=y)
        if self.ticks % FLOW_TICKS == 0 and self.world.has_liquid:
            # The area is a fixed number of cells, so a replay does not depend on the window's size.
            x, y = (round(part / FLOW_STRIDE) * FLOW_STRIDE for part in (self.camera.x, self.camera.y))
            self.world.flow(*Rect(x, y, 0, 0).grown(self.flow_reach))
        self.ticks += 1

    def start(self) -> None:
        self.paused = self.speaker.paused = self.stopped = False

    def pause(self) -> None:
        self.paused = self.speaker.paused = True

    def stop(self) -> None:
        """End `replay`, `run` or `Window.play`."""
        self.stopped = True

    # Drawing. `blend` runs from 0, the tick before the last, to 1, the last.

    def view(self, resolution: tuple[int, int], blend: float = 1.0) -> SideCamera:
        """The camera of a frame. While following an actor, it keeps within the sides and near the floor."""
        x, y = self.focus(blend)
        camera = zoomed(self.camera, round(self.camera.zoom * scale_of(resolution)))
        if self.followed:
            across, down = (side / 2 / camera.zoom for side in resolution)
            across = min(across, self.world.width / 2)
            x = min(max(x, across), self.world.width - across)
            y = min(y, self.world.bounds.height + FLOOR_ROOM - min(down, self.world.bounds.height / 2))
        return replace(camera, x=x, y=y)

    def focus(self, blend: float) -> tuple[float, float]:
        """The point that the camera looks at."""
        return _between(self._previous_focus, self.camera.x, self.camera.y, blend)

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        """Draw one frame into the framebuffer in use, whose size is `resolution`."""
        blend = 1.0 if self.paused else blend
        now = max(self.time - (1 - blend) * TICK, 0.0)
        camera = self.view(resolution, blend)
        snap = _pixel_snap(camera, resolution)
        sprites: list[Sprite] = []
        lights: list[Light] = []
        for actor in sorted(self._actors, key=attrgetter("layer")):
            x, y = _drawn_place(actor, blend, snap)
            sprites += actor.sprites(x, y)
            lights += actor.lights(x, y)
        sprites += self._particles.sprites(now)
        self.draw_hud(hud := Hud(resolution, now, self.font))
        renderer.world = self.world
        if self.layers is not None:  # They may leave part of the picture empty.
            renderer.ctx.clear(0, 0, 0, 1)
        renderer.draw(
            camera,
            lights=lights,
            hour=self.hour,
            ambient=self.ambient,
            time=now,
            sprites=sprites,
            layers=self.layers,
        )
        self.draw_over_world(renderer, camera, resolution)
        renderer.draw_overlay(hud.sprites)

    def snapshot(self, resolution: tuple[int, int] = (1280, 720)) -> Image.Image:
        """The frame that a window would show, with no display."""
        from minegl.render import Headless, Renderer

        with Headless(*resolution) as screen, Renderer(screen.ctx, self.world) as renderer:
            self.draw(renderer, resolution)
            return screen.image()


def _pixel_snap(camera: SideCamera, resolution: tuple[int, int]) -> tuple[float, float]:
    """How far the view is from where the camera says, in blocks. A flat view moves by whole pixels."""
    if not isinstance(camera, Camera):
        return 0.0, 0.0
    x, y = camera.to_world((resolution[0] // 2, resolution[1] // 2), resolution)
    return x - camera.x, y - camera.y


def _drawn_place(actor: Body, blend: float, snap: tuple[float, float]) -> tuple[float, float]:
    """A moving actor shares the view's snap, or it would jitter on screen. A still one keeps to the rock."""
    x, y = _between(actor.previous, actor.x, actor.y, blend)
    if actor.x != actor.previous[0]:
        x += snap[0]
    if actor.y != actor.previous[1]:
        y += snap[1]
    return x, y


def _between(before: tuple[float, float], x: float, y: float, blend: float) -> tuple[float, float]:
    return x + (before[0] - x) * (1 - blend), y + (before[1] - y) * (1 - blend)
