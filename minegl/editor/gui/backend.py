"""Draws Dear ImGui with moderngl. moderngl-window's own integration does not run with ImGui 1.92 or later."""

import ctypes
from pathlib import Path
from typing import Any

import moderngl
from imgui_bundle import imgui
from PIL import Image

from minegl.render.gl.shaders import Program, read_variant


def load_program(ctx: moderngl.Context, name: str) -> Program:
    path = str(Path(__file__).with_name("shaders") / name)
    return Program(ctx, name, read_variant(path, path, (), {}))


class Backend:
    def __init__(self, ctx: moderngl.Context) -> None:
        self._ctx = ctx
        self._program = load_program(ctx, "gui")
        self._vertices = ctx.buffer(reserve=1, dynamic=True)
        self._indices = ctx.buffer(reserve=1, dynamic=True)
        layout = self._vertices, "2f 2f 4f1", "pixel", "texel", "colour"
        self._array = ctx.vertex_array(self._program.compiled, [layout], self._indices, imgui.INDEX_SIZE)
        self._textures: dict[int, moderngl.Texture] = {}
        imgui.get_io().backend_flags |= imgui.BackendFlags_.renderer_has_textures

    def add_texture(self, image: Image.Image) -> int:
        texture = self._ctx.texture(image.size, 4, image.convert("RGBA").tobytes())
        self._textures[texture.glo] = texture
        return int(texture.glo)

    def remove_texture(self, number: int) -> None:
        self._textures.pop(number).release()

    def draw(self, data: imgui.ImDrawData, resolution: tuple[int, int]) -> None:
        self._update_textures()
        ctx, height = self._ctx, resolution[1]
        ctx.enable_only(moderngl.BLEND)
        self._program.set(resolution=resolution, picture=0)
        for commands in data.cmd_lists:
            _upload(self._vertices, commands.vtx_buffer, imgui.VERTEX_SIZE)
            _upload(self._indices, commands.idx_buffer, imgui.INDEX_SIZE)
            for command in commands.cmd_buffer:
                left, top, right, bottom = map(int, command.clip_rect)
                ctx.scissor = left, height - bottom, max(right - left, 0), max(bottom - top, 0)
                self._textures[command.get_tex_id()].use(0)
                self._array.render(moderngl.TRIANGLES, command.elem_count, first=command.idx_offset)
        ctx.scissor = None

    def _update_textures(self) -> None:
        """ImGui adds letters to its font's texture as they are first used."""
        status = imgui.ImTextureStatus
        for wanted in imgui.get_platform_io().textures:
            if wanted.status == status.want_create:
                size = wanted.width, wanted.height
                wanted.set_tex_id(self.add_texture(Image.frombytes("RGBA", size, wanted.get_pixels_array())))
                wanted.set_status(status.ok)
            elif wanted.status == status.want_updates:
                self._textures[wanted.tex_id].write(wanted.get_pixels_array())
                wanted.set_status(status.ok)
            elif wanted.status == status.want_destroy:
                self.remove_texture(wanted.tex_id)
                wanted.set_tex_id(0)
                wanted.set_status(status.destroyed)


def _upload(buffer: moderngl.Buffer, items: Any, item_size: int) -> None:
    if size := items.size() * item_size:
        buffer.orphan(size)
        buffer.write(ctypes.string_at(items.data_address(), size))
