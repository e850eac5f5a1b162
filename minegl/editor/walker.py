"""Walking in the first person, over the overland and through the tunnels."""

from functools import partial
from math import cos, hypot, radians, sin, sqrt

from minegl import WalkCamera, World
from minegl.kit import TICK, Box, Input, cells, sweep
from minegl.kit.slopes import move_across, move_down, overlapped
from minegl.render.cameras.perspective import EYE_HEIGHT
from minegl.world.space import WalkSpace

X, Y, Z = range(3)
SIZE = 0.5, 0.9, 0.5  # The walker's box, in blocks. It fits a tunnel one block high.
WALK_SPEED, RUN_SPEED, FALL_SPEED = 4.0, 7.5, 30.0  # Blocks a second.
GRAVITY, JUMP_HEIGHT = 26.0, 1.3  # With a step up at the top, a jump climbs two blocks.
TURN_SPEED, MOUSE_TURN = 130.0, 0.14  # Degrees a second for the keys, and degrees a pixel for the mouse.
STEP_EASE = 0.8  # After a step up the eye lags behind, and this share of the lag is left after each tick.


class Walker:
    def __init__(self, world: World, eye: WalkCamera) -> None:
        self.space = WalkSpace(world)
        self.centre = [eye.x, eye.y + EYE_HEIGHT - SIZE[Y] / 2, eye.z]
        self.yaw, self.pitch = eye.yaw, eye.pitch
        self.grounded = False
        self._fall = 0.0  # The downward speed, in blocks a second.
        self._lag = 0.0  # How many blocks the eye is still below its place.
        self._previous = self._pose()

    def camera(self, blend: float = 1.0) -> WalkCamera:
        return WalkCamera(
            *(now + (was - now) * (1 - blend) for was, now in zip(self._previous, self._pose(), strict=True))
        )

    def occupies(self, x: int, y: int) -> bool:
        """Whether a block in this cell of the map could close round the walker."""
        return x in cells(self.centre[X], SIZE[X]) and y in cells(self.centre[Y], SIZE[Y])

    def tick(self, keys: Input) -> None:
        self._previous = self._pose()
        self.yaw += keys.axis("left", "right") * TURN_SPEED * TICK + keys.drag[0] * MOUSE_TURN
        self.pitch += keys.axis("up", "down") * TURN_SPEED * TICK + keys.drag[1] * MOUSE_TURN
        self.pitch = min(max(self.pitch, WalkCamera.PITCH[0]), WalkCamera.PITCH[1])

        ahead, aside = keys.axis("s", "w"), keys.axis("a", "d")
        if ahead or aside:
            stride = (RUN_SPEED if keys.held("shift") else WALK_SPEED) * TICK / hypot(ahead, aside)
            east, north = sin(radians(self.yaw)), cos(radians(self.yaw))
            self._walk(X, (ahead * east + aside * north) * stride)
            self._walk(Z, (ahead * north - aside * east) * stride)

        if self.grounded and keys.held("space"):
            self._fall = -sqrt(2 * GRAVITY * JUMP_HEIGHT)
        self._fall = min(self._fall + GRAVITY * TICK, FALL_SPEED)
        stopped = self._move(Y, self._fall * TICK)
        self.grounded = stopped and self._fall > 0
        if stopped:
            self._fall = 0.0
        self._lag *= STEP_EASE

    def _walk(self, axis: int, step: float) -> None:
        """If something is in the way, try again from the top of the block that the feet are in."""
        if not self._move(axis, step) or self._fall < 0:
            return
        before = list(self.centre)
        rise = self.centre[Y] + SIZE[Y] / 2 - cells(self.centre[Y], SIZE[Y])[-1]
        if self._move(Y, -rise) or self._move(axis, step):
            self.centre = before
        else:
            self._move(Y, rise)  # A half block or a slope may be lower than that.
            self._lag, self._fall = self._lag + before[Y] - self.centre[Y], 0.0

    def _move(self, axis: int, step: float) -> bool:
        """Move along one axis, and return whether rock was in the way."""
        box, layers = Box(*self.centre[:Z], *SIZE[:Z]), cells(self.centre[Z], SIZE[Z])

        def shape_in_layers(x: int, y: int) -> int:
            # FULL is the lowest shape and EMPTY the highest, and only the map has any other.
            return min(self.space.shape_at(x, y, z) for z in layers)

        def blocks_layer(z: int) -> bool:
            return any(overlapped(partial(self.space.shape_at, z=z), box))

        if axis == Z:
            self.centre[Z], stopped = sweep(self.centre[Z], SIZE[Z], step, blocks_layer)
            return bool(stopped)
        if axis == X:
            box, cell, *_ = move_across(shape_in_layers, box, step, presses_down=self._fall >= 0)
        else:
            box, cell = move_down(shape_in_layers, box, step)
        self.centre[:Z] = box[:Z]
        return cell is not None

    def _pose(self) -> tuple[float, ...]:
        x, y, z = self.centre
        return x, y + SIZE[Y] / 2 - EYE_HEIGHT + self._lag, z, self.yaw, self.pitch
