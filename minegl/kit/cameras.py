"""The moves that players expect of a camera: zoom, orbit, and change between flat and tilted."""

from dataclasses import replace
from typing import TypeAlias

from minegl.limits import MAX_ZOOM, MIN_ZOOM
from minegl.render.cameras.flat import Camera
from minegl.render.cameras.perspective import TiltedCamera

SideCamera: TypeAlias = Camera | TiltedCamera

ORBIT_SPEED = 0.2  # Degrees for each pixel of a drag.


def toggled(camera: SideCamera) -> SideCamera:
    """The tilted camera for a flat one, and the flat for a tilted, looking at the same place."""
    kind = Camera if isinstance(camera, TiltedCamera) else TiltedCamera
    return kind(camera.x, camera.y, camera.zoom)


def orbited(camera: SideCamera, drag: tuple[float, float]) -> SideCamera:
    """A tilted camera turned by a drag of the mouse, within its limits. A flat one does not turn."""
    if not isinstance(camera, TiltedCamera):
        return camera
    return replace(
        camera,
        yaw=_within(camera.yaw + drag[0] * ORBIT_SPEED, *TiltedCamera.YAW),
        pitch=_within(camera.pitch + drag[1] * ORBIT_SPEED, *TiltedCamera.PITCH),
    )


def zoomed(camera: SideCamera, zoom: float, about: tuple[float, float] | None = None) -> SideCamera:
    """At the nearest zoom that is allowed. The point `about`, or the middle, stays where it is on screen."""
    zoom = _within(zoom, MIN_ZOOM, MAX_ZOOM)
    x, y = about or (camera.x, camera.y)
    share = camera.zoom / zoom
    return replace(camera, x=x + (camera.x - x) * share, y=y + (camera.y - y) * share, zoom=zoom)


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
