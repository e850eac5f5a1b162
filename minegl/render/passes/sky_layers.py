"""The theme's sky layers: pictures that are blended over the sky, one after another, behind the overland."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil, floor

import numpy as np
from PIL import Image

from minegl.colours import unit_colour
from minegl.rect import Rect
from minegl.render.cameras.perspective import Perspective
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import cells_under
from minegl.render.constants import WALK_SKY_DISTANCE
from minegl.render.frame import Frame
from minegl.render.gl.enums import BLEND
from minegl.render.gl.shaders import Program
from minegl.render.passes.sky import TILTED_DEPTH, sight_uniforms
from minegl.render.scene.panorama import Panorama, wind_drift
from minegl.render.scene.scene import Scene
from minegl.theme.sky import MAX_COLUMN, SkyLayer
from minegl.theme.slices import art_pixels
from minegl.world.space import WALL_DEPTH

USUAL_HEIGHT = 12.0  # blocks, for a layer that gives none and is not pixel art
CLEAR = 0.0, 0.0, 0.0, 0.0


class _Picture(Panorama):
    """A layer's image, and the colours that go on above and below it."""

    def __init__(self, scene: Scene, layer: SkyLayer) -> None:
        image, theme = layer.image.image, scene.theme
        height = layer.height or (image.height / art_pixels(theme) if theme.pixel_art else USUAL_HEIGHT)
        super().__init__(scene.gpu, layer.image, height, crisp=theme.pixel_art)
        self.above, self.below = _edge_colour(image, 0), _edge_colour(image, image.height - 1)


class SkyLayersPass:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self.layers = [_past_the_sides(layer, scene.world.width) for layer in scene.theme.sky.layers]
        self._pictures: dict[SkyLayer, _Picture] = {}

    def draw_flat(self, frame: Frame, view: Rect, zoom: float, parts: list[Rect]) -> None:
        """Draw in these parts of `view`."""
        if not self.layers:
            return
        scene, seen = self._scene, cells_under(view, zoom)
        middle, ground = view.x + view.width / 2, round(scene.world.ground * zoom)
        over_ground = ground - view.y - view.height / 2
        for layer, picture in self._layers_over(frame, seen):
            # A layer moves by whole pixels, so that its own pixels keep their shapes as it scrolls.
            across, down = (layer.parallax, layer.vertical_parallax) if frame.parallax else (1, 1)
            shift = round(middle * (1 - across))
            shift += round(zoom * wind_drift(layer.wind, picture.width, frame.time))
            base = round(layer.base * zoom) + round(over_ground * (1 - down))
            program = self._program(frame, layer, picture, 1 / zoom, None, middle / zoom).set(
                rays=(view.width / 2 / zoom, 0, 0, 0, -view.height / 2 / zoom, 0, 0, 0, 1),
                layer_eye=((middle - shift) / zoom % picture.width, (over_ground - base) / zoom, 1),
                **sight_uniforms(scene, seen, (middle / zoom, -over_ground / zoom, 1)),
            )
            # Only the pixels that it can cover are drawn.
            left, right = layer.reach
            top = view.y if picture.above != CLEAR else floor(ground - base - picture.height * zoom)
            bottom = view.bottom if picture.below != CLEAR else ground - base
            covered = Rect.between(floor(left * zoom), top, ceil(right * zoom), bottom)
            for part in parts:
                if (part := part & covered).area:
                    scene.gpu.draw_rect(program, part.moved(-view.x, -view.y), view[2:], blend=True)

    def draw_3d(
        self, frame: Frame, camera: Perspective, projection: Projection, seen: Rect, eye_depth: float = 0
    ) -> None:
        """Draw over all that is still at the far plane. A walker's eye is `eye_depth` rows underground."""
        if not self.layers:
            return
        scene, size = self._scene, frame.target.size
        x, y, z = (camera.eye(size) + np.array([*camera.origin, 0])).tolist()
        # In the tilted view the layers stand behind the overland, or else right behind the map.
        depth = TILTED_DEPTH if scene.shows_overland(frame) else WALL_DEPTH
        pixel = 1 / projection.zoom
        if projection.first_person:
            pixel, seen = WALK_SKY_DISTANCE / camera.focal_length(size), Rect(*camera.origin, 1, 1)
        for layer, picture in self._layers_over(frame, seen):
            across, up = -wind_drift(layer.wind, picture.width, frame.time), -layer.base
            if not projection.first_person:
                across += x - camera.x * (1 - layer.parallax)
                up += scene.world.ground - y - (scene.world.ground - camera.y) * (1 - layer.vertical_parallax)
            program = self._program(frame, layer, picture, pixel, projection, x).set(
                rays=tuple(camera.rays(size).ravel().tolist()),
                layer_eye=(across % picture.width, up, depth - z),
                eye_depth=eye_depth,
                **sight_uniforms(scene, seen, (x, y - scene.world.ground, WALL_DEPTH - z)),
            )
            scene.gpu.draw_rect(program, Rect(0, 0, *size), size, blend=True)
        scene.gpu.gl.switch(BLEND, False)

    def _layers_over(self, frame: Frame, seen: Rect) -> Iterator[tuple[SkyLayer, _Picture]]:
        """Those that show behind any of these cells. Each one's image is loaded when it first shows."""
        for layer in self.layers if "sky" in frame.layers else ():
            left, right = layer.reach
            if left < seen.right and right > seen.x:
                if layer not in self._pictures:
                    self._pictures[layer] = _Picture(self._scene, layer)
                yield layer, self._pictures[layer]

    def _program(
        self,
        frame: Frame,
        layer: SkyLayer,
        picture: _Picture,
        pixel: float,
        projection: Projection | None,
        eye_x: float,
    ) -> Program:
        """The program with the uniforms that are the same in every view. A pixel spans `pixel` blocks."""
        scene = self._scene
        first, last = layer.columns
        program = scene.program("sky/ray", "sky/layer", projection)
        scene.gpu.bind(panorama=picture.texture(pixel))
        return program.set(
            layer_size=(picture.width, picture.height),
            above=picture.above,
            below=picture.below,
            columns=(first - eye_x, last + 1 - eye_x),
            fade=max(layer.fade, 1e-3),
            tint=unit_colour(scene.theme.at_hour(frame.lighting.hour).clouds),
            deep=unit_colour(scene.theme.sky.deep),
        )


def _past_the_sides(layer: SkyLayer, width: int) -> SkyLayer:
    """A layer whose columns reach a side of the map goes on beyond that side."""
    first, last = layer.columns
    first, last = -MAX_COLUMN if first <= 0 else first, MAX_COLUMN if last >= width - 1 else last
    return replace(layer, columns=(first, last))


def _edge_colour(image: Image.Image, row: int) -> tuple[float, ...]:
    """The average colour of a row if all of it is opaque, and otherwise none."""
    pixels = np.asarray(image.crop((0, row, image.width, row + 1)))[0] / 255
    return tuple(pixels.mean(axis=0).tolist()) if pixels[:, 3].min() == 1 else CLEAR
