"""The cameras of the 3D views. z runs into the screen; `minegl.world.space` says what stands where."""

import math
import warnings
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from minegl.errors import BadValue
from minegl.limits import check_numbers
from minegl.rect import Rect
from minegl.render.cameras.flat import (
    Point,
    Size,
    check_pixel,
    check_place,
    check_resolution,
    check_zoom,
    pixel_centre,
)
from minegl.render.cameras.projection import Fog, Projection
from minegl.theme.shapes import is_solid_at
from minegl.world.space import SPRITE_DEPTH, WALK_FRONT, WALL_DEPTH, standing_place
from minegl.world.world import World

Array: TypeAlias = NDArray[np.float64]

EYE_HEIGHT = 0.75  # blocks, so that a walker fits a tunnel one block high
LONGEST_PICK = 4  # A pick follows its ray for at most this many times the distance that is drawn.
CORNERS = np.array([(-1, -1, 1), (1, -1, 1), (-1, 1, 1), (1, 1, 1)], float)


class Perspective(ABC):
    """Matrices and the eye are relative to `origin`, a cell near the camera, to keep float32 exact."""

    FRONT: ClassVar[int] = 0
    """The depth at which the map's cubes start."""

    x: float
    y: float
    yaw: float
    pitch: float

    @abstractmethod
    def focal_length(self, resolution: Size) -> float:
        """In pixels."""

    @abstractmethod
    def eye(self, resolution: Size) -> Array: ...

    @abstractmethod
    def depth_range(self, resolution: Size) -> tuple[float, float]:
        """The nearest and the furthest that is drawn."""

    @property
    def origin(self) -> tuple[int, int]:
        return math.floor(self.x), math.floor(self.y)

    def axes(self) -> Array:
        """Rows: right, up and forward."""
        yaw, pitch = math.radians(self.yaw), math.radians(self.pitch)
        sin_yaw, cos_yaw = math.sin(yaw), math.cos(yaw)
        sin_pitch, cos_pitch = math.sin(pitch), math.cos(pitch)
        up = sin_yaw * sin_pitch, -cos_pitch, cos_yaw * sin_pitch
        return np.array([(cos_yaw, 0, -sin_yaw), up, (sin_yaw * cos_pitch, sin_pitch, cos_yaw * cos_pitch)])

    def matrix(self, resolution: Size) -> Array:
        """For row vectors: `(x - origin x, y - origin y, z, 1) @ matrix` is in clip space."""
        matrix44 = _matrix44()
        (width, height), eye, (_, up, forward) = resolution, self.eye(resolution), self.axes()
        field = math.degrees(2 * math.atan(height / 2 / self.focal_length(resolution)))
        lens = matrix44.create_perspective_projection(field, width / height, *self.depth_range(resolution))
        return np.asarray(matrix44.create_look_at(eye, eye + forward, up) @ lens)

    def projection(
        self, resolution: Size, zoom: float, fog_colour: tuple[float, ...], fog_start: float
    ) -> Projection:
        """What the passes need of this camera. The fog is complete at the far plane."""
        fog_range = fog_start, 1 / (self.depth_range(resolution)[1] - fog_start)
        fog = Fog(tuple(self.eye(resolution).tolist()), fog_colour, fog_range)
        matrix = tuple(self.matrix(resolution).ravel().tolist())
        return Projection(self.origin, matrix, zoom, fog, first_person=self.FRONT < 0)

    def rays(self, resolution: Size) -> Array:
        """`(clip x, clip y, 1) @ rays` is the way from the eye through that point, one unit forward."""
        half = 0.5 / self.focal_length(resolution)
        return np.asarray(self.axes() * [[resolution[0] * half], [resolution[1] * half], [1]])

    def to_screen(self, point: Point | tuple[float, float, float], resolution: Size) -> Point:
        """The pixel of a point. With no z, it is in the plane of the sprites."""
        check_numbers("a point", *point)
        (left, top), x, y, z = self.origin, point[0], point[1], point[2] if len(point) == 3 else SPRITE_DEPTH
        across, up, _, w = np.array([x - left, y - top, z, 1]) @ self.matrix(resolution)
        return float(1 + across / w) * resolution[0] / 2, float(1 - up / w) * resolution[1] / 2

    def to_world(self, pixel: Point, resolution: Size) -> Point:
        """The point of the sprites' plane under a pixel, or the furthest drawn if it is not in sight."""
        eye, ray = self.eye(resolution), self._ray(pixel, resolution)
        along = (SPRITE_DEPTH - eye[2]) / ray[2] if ray[2] else -1
        x, y, _ = eye + ray * (along if along >= 0 else self.depth_range(resolution)[1])
        return self.origin[0] + float(x), self.origin[1] + float(y)

    def pick(self, world: World, pixel: Point, resolution: Size) -> tuple[int, int]:
        """The cell whose cube, or else whose wall, a pixel shows. It can be outside the map."""
        eye, ray = self.eye(resolution), self._ray(pixel_centre(pixel), resolution)
        far = self.depth_range(resolution)[1]
        enter, leave = sorted((np.array([self.FRONT, WALL_DEPTH]) - eye[2]) / (ray[2] or 1e-12))
        enter, leave = float(np.clip(enter, 0, far)), float(np.clip(leave, 0, far))
        # The ray of a pixel far outside the view runs almost along the map, past any number of cells.
        leave = min(leave, enter + LONGEST_PICK * far / float(np.abs(ray).max()))
        # The ray is in one cell between one grid line and the next.
        crossings = [enter, leave]
        for start, speed in zip(eye[:2], ray[:2], strict=True):
            low, high = sorted((start + speed * enter, start + speed * leave))
            crossings += [(line - start) / speed for line in range(math.floor(low) + 1, math.ceil(high))]
        for ends in pairwise(eye[:2] + np.outer(np.sort(crossings), ray[:2])):
            corner = np.floor((ends[0] + ends[1]) / 2)
            cell = self.origin[0] + int(corner[0]), self.origin[1] + int(corner[1])
            # A shape is cut by one plane, so the ray meets it only if one of these ends is on its solid side.
            if world.theme.solid[world.block(*cell)] and any(
                is_solid_at(world.shape(*cell), *(end - corner)) for end in ends
            ):
                break
        return cell

    def sight(self, resolution: Size, near: float, far: float) -> Rect:
        """The cells that can be seen between two depths."""
        eye = self.eye(resolution)
        tips = eye + CORNERS @ self.rays(resolution) * self.depth_range(resolution)[1]
        # The view is a pyramid. Clip its edges to the slab between the two depths.
        starts, ends = np.array([eye] * 4 + list(tips)), np.array([*tips, *tips[[1, 3, 0, 2]]])
        rise = np.where(ends[:, 2] == starts[:, 2], 1e-12, ends[:, 2] - starts[:, 2])
        shares = np.sort((np.array([[near], [far]]) - starts[:, 2]) / rise, axis=0)
        crossing = (shares[0] <= 1) & (shares[1] >= 0)
        points = (starts + (ends - starts) * shares.clip(0, 1)[..., None])[:, crossing, :2].reshape(-1, 2)
        if not len(points):
            return Rect(*self.origin, 0, 0)
        (left, top), (right, bottom) = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))
        return Rect.between(int(left), int(top), int(right), int(bottom)).moved(*self.origin)

    def _ray(self, pixel: Point, resolution: Size) -> Array:
        check_pixel(pixel)
        check_resolution(resolution)
        clip = 2 * pixel[0] / resolution[0] - 1, 1 - 2 * pixel[1] / resolution[1], 1
        return np.asarray(clip @ self.rays(resolution))


@dataclass(frozen=True)
class TiltedCamera(Perspective):
    """Orbits the point (x, y), at the distance where a block there is `zoom` pixels wide."""

    PITCH: ClassVar = (-10.0, 45.0)
    YAW: ClassVar = (-35.0, 35.0)

    x: float = 0.0
    y: float = 0.0
    zoom: float = 32.0
    pitch: float = 25.0
    """Degrees that it looks down."""
    yaw: float = 0.0
    """Degrees that it looks to the right."""

    def __post_init__(self) -> None:
        check_place(self.x, self.y)
        check_zoom(self.zoom)
        _check_angle("pitch", self.pitch, self.PITCH)
        _check_angle("yaw", self.yaw, self.YAW)

    def focal_length(self, resolution: Size) -> float:
        check_resolution(resolution)
        return max(1.7 * resolution[1], 0.95 * resolution[0], 3.0 * self.zoom)

    def eye(self, resolution: Size) -> Array:
        target = np.array([self.x % 1, self.y % 1, SPRITE_DEPTH])
        return np.asarray(target - self.axes()[2] * self.focal_length(resolution) / self.zoom)

    def depth_range(self, resolution: Size) -> tuple[float, float]:
        distance = self.focal_length(resolution) / self.zoom
        return distance / 8, 2.2 * distance + 30


@dataclass(frozen=True)
class WalkCamera(Perspective):
    """An eye at (x, y, z). Yaw 0 looks along z, at the wall or up the overland, and yaw 90 along x."""

    PITCH: ClassVar = (-90.0, 90.0)
    FRONT: ClassVar = WALK_FRONT
    SIGHT: ClassVar = 44.0  # blocks, where the fog is complete

    x: float = 0.0
    y: float = -EYE_HEIGHT
    z: float = -0.5
    yaw: float = 0.0
    pitch: float = 0.0

    def __post_init__(self) -> None:
        check_place(self.x, self.y, self.z)
        _check_angle("pitch", self.pitch, self.PITCH)
        check_numbers("yaw", self.yaw)

    @classmethod
    def standing(cls, world: World, x: float, y: float) -> Self:
        """Standing in the open place nearest to (x, y), and facing the longer way."""
        check_place(x, y)
        column, row = standing_place(world, math.floor(x), math.floor(y))
        level = world.theme.solid[world.blocks(column - 16, row, 33, 1)[0]]
        left, right = (int(np.append(side, True).argmax()) for side in (level[15::-1], level[17:]))
        yaw = 50.0 if row < world.ground else 84.0
        return cls(column + 0.5, row + 1 - EYE_HEIGHT, -0.5, yaw if right >= left else -yaw)

    def focal_length(self, resolution: Size) -> float:
        check_resolution(resolution)
        return max(0.8 * resolution[1], 0.45 * resolution[0])

    def eye(self, resolution: Size) -> Array:
        return np.array([self.x % 1, self.y % 1, self.z])

    def depth_range(self, resolution: Size) -> tuple[float, float]:
        return 0.05, self.SIGHT


@cache
def _matrix44() -> Any:
    """pyrr takes a while to import, which a program with only a flat view is spared."""
    # Its docstrings have stray escapes.
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
        from pyrr import matrix44
    return matrix44


def _check_angle(name: str, angle: float, limits: tuple[float, float]) -> None:
    if not limits[0] <= angle <= limits[1]:
        raise BadValue(f"{name} must be from {limits[0]:g} to {limits[1]:g} degrees, not {angle:g}")
