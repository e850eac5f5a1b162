"""A world and the actors in it, advanced one tick at a time by records of input."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Self, TypeVar
from weakref import WeakKeyDictionary

from PIL import Image

from minegl.errors import BadValue
from minegl.generators.seeds import seed_number
from minegl.kit.body import Body
from minegl.kit.boxes import Box
from minegl.kit.cameras import SideCamera
from minegl.kit.clock import TICK
from minegl.kit.fonts import Font
from minegl.kit.hud import PANEL_RIM, Hud, scale_of
from minegl.kit.input import Input, Point, UsedKeys
from minegl.kit.neighbours import Neighbours
from minegl.kit.panes import WHOLE, Pane, between, drawing_in, shared_areas
from minegl.kit.particles import Particles, Spray
from minegl.kit.sound import Speaker
from minegl.limits import check_numbers
from minegl.rect import Rect, merged
from minegl.render.cameras.flat import Camera
from minegl.render.sprites.sprite import Sprite
from minegl.world.light import Light
from minegl.world.world import World

if TYPE_CHECKING:
    from minegl.render.effects.effect import Effect
    from minegl.render.renderer import Renderer

A = TypeVar("A", bound=Body)

FLOW_TICKS = 2  # from one step of the liquids' flow to the next
FLOW_STRIDE = 16  # The area that flows follows the camera by this many blocks at a time.
MOST_FLOW_REACH = 4096
DIVIDER = Image.new("RGB", (1, 1), PANEL_RIM[:3])
DIVIDER_WIDTH = 3  # Points.


class Stage:
    """Use it as it is, or subclass it and write `act`, `on_input` and `draw_hud`."""

    flow_reach = 64
    """Liquids flow within about this many blocks of each of `flow_places`. With 0 they stand still."""
    captures_mouse = False
    """Whether the window hides the pointer and reports all its movement as `Input.drag`."""
    layers: Iterable[str] | None = None
    """The layers of the world that are drawn, as for `Renderer.draw`. None gives the usual ones."""
    fog: str | None = None
    """The name of a channel that hides the cells in which it is 0, as for `Renderer.draw`."""
    effects: Sequence["Effect"] = ()
    """They change the picture of the world in turn, under the HUD."""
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
        self.panes = [Pane(Camera(world.width / 2, world.ground, zoom))]
        """The parts of the window, each with a camera. There is one until `split` is called."""
        # A renderer keeps what it has painted round one camera, so each further pane has its own.
        self._pane_renderers: WeakKeyDictionary[Renderer, list[Renderer]] = WeakKeyDictionary()
        self._actors: dict[Body, None] = {}
        self._particles = Particles()
        self.used_keys = UsedKeys()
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

    def flow_places(self) -> Iterable[Point]:
        """The points round which liquids flow. By default they are those that the panes look at."""
        return [(pane.camera.x, pane.camera.y) for pane in self.panes]

    def draw_under_world(self, renderer: "Renderer", camera: SideCamera, resolution: tuple[int, int]) -> None:
        """Called for each pane before the world is drawn. It shows where `layers` leave the picture empty."""

    def draw_over_world(self, renderer: "Renderer", camera: SideCamera, resolution: tuple[int, int]) -> None:
        """Called for each pane after the world and before the HUD, for drawing with `renderer.ctx`."""

    def draw_pane_hud(self, hud: Hud, pane: Pane) -> None:
        """Called for each pane, with a HUD that covers that pane alone."""

    def draw_hud(self, hud: Hud) -> None:
        """Called once a frame, to write over the world."""

    # Actors.

    def add(self, actor: A) -> A:
        """An actor that is added during a tick first acts in the next."""
        if actor.alive:
            raise BadValue(f"this {type(actor).__name__} is already on a stage; remove it first")
        check_numbers("an actor's place and size", *actor.box)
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
        check_numbers("a box's place and size", *box)
        return [actor for actor in self.neighbours.overlapping(*box) if isinstance(actor, kind)]

    def burst(self, spray: Spray, x: float, y: float) -> None:
        self._particles.burst(spray, x, y, self.time)

    # Cameras. On a split screen, `camera`, `followed`, `follow` and `look_at` are the first pane's.

    @property
    def camera(self) -> SideCamera:
        return self.panes[0].camera

    @camera.setter
    def camera(self, camera: SideCamera) -> None:
        self.panes[0].camera = camera

    @property
    def followed(self) -> Body | None:
        return self.panes[0].followed

    @followed.setter
    def followed(self, actor: Body | None) -> None:
        self.panes[0].followed = actor

    def follow(self, actor: Body) -> None:
        """Cut to an actor, and keep the camera on it."""
        self.panes[0].follow(actor)

    def look_at(self, x: float, y: float) -> None:
        """Cut to a place."""
        self.panes[0].look_at(x, y)

    def split(self, first: Body, *others: Body, stacked: bool = False) -> None:
        """Give each actor a pane that follows it. They are two to a row, or with `stacked`, one."""
        panes = [Pane(self.camera, area) for area in shared_areas(1 + len(others), stacked=stacked)]
        for pane, actor in zip(panes, (first, *others), strict=True):
            pane.follow(actor)
        self.panes = panes

    def pointed_at(self, pixel: Point, resolution: tuple[int, int]) -> tuple[Point, tuple[int, int]]:
        """The point and the cell that a pixel of the window shows, in the pane that it lies in."""
        check_numbers("a pixel", *pixel)
        spot = Rect(int(pixel[0]), int(pixel[1]), 1, 1)
        pane = next((pane for pane in self.panes[::-1] if pane.pixels(resolution).holds(spot)), self.panes[0])
        camera, (left, top, width, height) = self._view_of(pane, resolution, 1.0), pane.pixels(resolution)
        pixel, size = (pixel[0] - left, pixel[1] - top), (max(width, 1), max(height, 1))
        return camera.to_world(pixel, size), camera.pick(self.world, pixel, size)

    # Time.

    @property
    def time(self) -> float:
        """Seconds of play."""
        return self.ticks * TICK

    def tick(self, record: Input | None = None) -> None:
        """Take one record of input, and step unless paused."""
        record = record or Input()
        self.used_keys.forget_released(record)
        self.input = self.used_keys.hidden_in(record)
        for pane in self.panes:
            pane.begin_tick()
        self.on_input()
        self.input = self.used_keys.hidden_in(self.input)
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
        for pane in self.panes:
            pane.glide()
        if self.ticks % FLOW_TICKS == 0 and self.world.has_liquid:
            self._flow()
        self.ticks += 1

    def _flow(self) -> None:
        """Each area is a fixed number of cells, so a replay does not depend on the window's size."""
        check_numbers("flow_reach", self.flow_reach, most=MOST_FLOW_REACH)
        areas = []
        for place in self.flow_places():
            check_numbers("a place to flow round", *place)
            x, y = (round(part / FLOW_STRIDE) * FLOW_STRIDE for part in place)
            areas.append(Rect(x, y, 0, 0).grown(int(self.flow_reach)))
        for area in merged(areas):  # Where areas overlap, liquid must still take only one step.
            self.world.flow(*area)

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
        return self.panes[0].view(self.focus(blend), resolution, self.world.bounds)

    def focus(self, blend: float) -> tuple[float, float]:
        """The point that the camera looks at."""
        return self.panes[0].focus(blend)

    def _view_of(self, pane: Pane, resolution: tuple[int, int], blend: float) -> SideCamera:
        if pane is self.panes[0]:  # A subclass may have changed `view` or `focus`.
            return self.view(resolution, blend)
        return pane.view(pane.focus(blend), resolution, self.world.bounds)

    def draw(self, renderer: "Renderer", resolution: tuple[int, int], blend: float = 1.0) -> None:
        """Draw one frame into the viewport in use, whose size is `resolution`. Nothing is cleared."""
        check_numbers("blend", blend)
        blend = 1.0 if self.paused else blend
        hud = Hud(resolution, self._drawn_time(blend), self.font)
        if len(self.panes) == 1 and self.panes[0].area == WHOLE:
            self._draw_pane(renderer, self.panes[0], resolution, blend)
        else:
            for pane, its_renderer in zip(self.panes, self._renderers(renderer), strict=True):
                if (part := pane.pixels(resolution)).area:
                    with drawing_in(renderer.ctx, part, resolution):
                        self._draw_pane(its_renderer, pane, resolution, blend)
                    hud.sprites += _dividers(part, resolution)
        self.draw_hud(hud)
        renderer.draw_overlay(hud.sprites)

    def _drawn_time(self, blend: float) -> float:
        return max(self.time - (1 - blend) * TICK, 0.0)

    def _renderers(self, first: "Renderer") -> list["Renderer"]:
        """One for each pane. The further ones are kept for as long as the first is."""
        further = self._pane_renderers.setdefault(first, [])
        while len(further) < len(self.panes) - 1:
            further.append(type(first)(first.ctx, self.world))
        return [first, *further[: len(self.panes) - 1]]

    def _draw_pane(self, renderer: "Renderer", pane: Pane, window: tuple[int, int], blend: float) -> None:
        now, camera = self._drawn_time(blend), self._view_of(pane, window, blend)
        resolution = pane.pixels(window)[2:]
        snap = _pixel_snap(camera, resolution)
        sprites: list[Sprite] = []
        lights: list[Light] = []
        for actor in sorted(self._actors, key=attrgetter("layer")):
            x, y = _drawn_place(actor, blend, snap)
            sprites += actor.sprites(x, y)
            lights += actor.lights(x, y)
        sprites += self._particles.sprites(now)
        renderer.world = self.world
        self.draw_under_world(renderer, camera, resolution)
        renderer.draw(
            camera,
            lights=lights,
            hour=self.hour,
            ambient=self.ambient,
            time=now,
            sprites=sprites,
            layers=self.layers,
            fog=self.fog,
            effects=self.effects,
        )
        self.draw_over_world(renderer, camera, resolution)
        self.draw_pane_hud(hud := Hud(resolution, now, self.font, scale=scale_of(window)), pane)
        if hud.sprites:
            renderer.draw_overlay(hud.sprites)

    def snapshot(self, resolution: tuple[int, int] = (1280, 720)) -> Image.Image:
        """The frame that a window would show, with no display."""
        from minegl.render.gl.headless import Headless
        from minegl.render.renderer import Renderer

        with Headless(*resolution) as screen, Renderer(screen.ctx, self.world, precompile=False) as renderer:
            screen.ctx.clear(0, 0, 0, 1)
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
    x, y = between(actor.previous, actor.x, actor.y, blend)
    if actor.x != actor.previous[0]:
        x += snap[0]
    if actor.y != actor.previous[1]:
        y += snap[1]
    return x, y


def _dividers(part: Rect, resolution: tuple[int, int]) -> list[Sprite]:
    """Lines along those sides of a pane that are not the window's."""
    width = max(round(DIVIDER_WIDTH * scale_of(resolution)), 1)
    middle_x, middle_y = part.x + part.width / 2, part.y + part.height / 2
    columns = [x for x in (part.x, part.right) if 0 < x < resolution[0]]
    rows = [y for y in (part.y, part.bottom) if 0 < y < resolution[1]]
    return [
        *(Sprite(DIVIDER, x, middle_y, width, part.height + width) for x in columns),
        *(Sprite(DIVIDER, middle_x, y, part.width + width, width) for y in rows),
    ]
