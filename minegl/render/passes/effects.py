"""The effects pass. The world is drawn off screen, and each effect makes a new picture from the last."""

import weakref
from collections import OrderedDict
from math import ceil

import moderngl
from PIL.Image import Image

from minegl.images import to_rgba
from minegl.rect import Rect
from minegl.render.cameras.flat import Camera
from minegl.render.cameras.projection import Projection
from minegl.render.canvas.canvas import Canvas
from minegl.render.effects.effect import Effect
from minegl.render.effects.program import EffectProgram
from minegl.render.frame import Frame
from minegl.render.gl.driver import Target
from minegl.render.gl.enums import BLEND
from minegl.render.gl.gpu import AnyTexture
from minegl.render.gl.offscreen import Offscreen
from minegl.render.scene.scene import Scene

KEPT_PROGRAMS = 64


class EffectsPass:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._gpu = scene, scene.gpu
        self._picture, self._next, self._light = (Offscreen(scene.gpu) for _ in range(3))
        self._inner: list[Offscreen] = []  # for the effects that are the images of others
        self._images: dict[int, tuple[weakref.ref[Image], moderngl.Texture]] = {}  # by the image's id
        self._programs: OrderedDict[tuple[object, ...], EffectProgram] = OrderedDict()
        # What every effect of the frame in hand can read.
        self._values: dict[str, object] = {}
        self._textures: dict[str, AnyTexture] = {}

    def begin(self, frame: Frame) -> Target:
        """Gives where the world is to be drawn."""
        self._picture.resize(frame.target.size)
        self._gpu.gl.use(self._picture.target)
        if "sky" not in frame.layers:
            self._gpu.gl.clear()
        return self._picture.target

    def draw(self, frame: Frame, camera: object, unlit: Canvas) -> None:
        """Run the effects. The last one draws into the frame's target."""
        self._values, self._textures = {"time": frame.time, "resolution": frame.target.size}, {}
        if isinstance(camera, Camera):
            self._describe_flat_view(frame, camera, unlit)
        *earlier, last = frame.effects
        for effect in earlier:
            self._next.resize(frame.target.size)
            self._run(frame, effect, self._next.target)
            self._picture, self._next = self._next, self._picture
        self._run(frame, last, frame.target)
        for key in [key for key, (image, _) in self._images.items() if image() is None]:
            self._gpu.free(self._images.pop(key)[1])

    def _describe_flat_view(self, frame: Frame, camera: Camera, unlit: Canvas) -> None:
        scene, size, zoom = self._scene, frame.target.size, float(camera.zoom)
        view = camera.view(size)
        projection = Projection.flat(view, zoom)
        self._values["minegl_origin"] = projection.origin
        self._values["minegl_view"] = view.x / zoom % 1, view.y / zoom % 1, 1 / zoom
        for name, lookup in scene.lookups.items():
            self._textures[f"minegl_cells_{name}"] = lookup.texture
        if "emission" in frame.lookups:
            (width, height), scale = unlit.picture.size, unlit.zoom / zoom * frame.shows_terrain
            self._values["minegl_canvas"] = view.x * scale % width, view.y * scale % height, scale
            self._textures["minegl_relief"] = unlit.picture.textures[1]
        if "light" in frame.lookups:
            self._light.resize(size)
            self._gpu.gl.use(self._light.target)
            program = scene.program("lib/screen", "light/multiplier", projection, LIGHT=frame.lit)
            self._gpu.draw_rect(program, Rect(0, 0, *size), size, blend=False)
            self._textures["minegl_light"] = self._light.textures[0]

    def _run(self, frame: Frame, effect: Effect, target: Target, used: int = 0) -> int:
        """Draw an effect, after the effects that are its images.

        Each of those needs one of the inner pictures. `used` says how many of these hold something that is
        still needed, and the result is that number after this effect.
        """
        is_inner = used > 0
        textures = self._textures | {"minegl_picture": self._picture.textures[0]}
        for name, value in effect.uniforms.items():
            if isinstance(value, Image):
                textures[name] = self._texture_of(value)
            elif isinstance(value, Effect):
                if used == len(self._inner):
                    self._inner.append(Offscreen(self._gpu))
                picture, (width, height) = self._inner[used], frame.target.size
                picture.resize((ceil(width / value.reduction), ceil(height / value.reduction)))
                used = self._run(frame, value, picture.target, used + 1)
                textures[name] = picture.textures[0]

        compiled, gl = self._program(frame, effect), self._gpu.gl
        is_opaque = "sky" in frame.layers and not is_inner
        values = self._values | {"minegl_up": -1 if is_inner else 1, "minegl_least_alpha": is_opaque}
        compiled.program.set(**{name: values[name] for name in values.keys() & compiled.program.uniforms})
        compiled.set_numbers(effect)
        for name, unit in compiled.units.items():
            gl.bind_texture(unit, textures[name].glo)
        gl.use(target)
        if target is not frame.target and "discard" in effect.code:
            gl.clear()  # A pixel that is discarded would otherwise keep its colour from an earlier frame.
        gl.switch(BLEND, target is frame.target and not is_opaque)
        compiled.gpu.draw_strip(compiled.program)
        return used

    def _program(self, frame: Frame, effect: Effect) -> EffectProgram:
        types = {name: lookup.glsl_type for name, lookup in self._scene.lookups.items()}
        key = effect.glsl, frame.is_flat
        if key not in self._programs:
            self._programs[key] = EffectProgram(self._gpu, effect, types if frame.is_flat else None)
            if len(self._programs) > KEPT_PROGRAMS:
                self._programs.popitem(last=False)[1].gpu.release()
        self._programs.move_to_end(key)
        return self._programs[key]

    def _texture_of(self, image: Image) -> moderngl.Texture:
        known, texture = self._images.get(id(image), (None, None))
        if not (known and texture and known() is image):
            self._gpu.free(texture)
            texture = self._gpu.texture(*image.size, to_rgba(image).tobytes())
            self._images[id(image)] = weakref.ref(image), texture
        return texture
