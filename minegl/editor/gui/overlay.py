"""What is drawn over the map: the grid, objects, the selection, and what the tool is about to do."""

from collections.abc import Sequence
from functools import partial
from math import cos, radians, sin, tau

from imgui_bundle import imgui
from PIL import Image

from minegl import Camera, World
from minegl.editor import shapes
from minegl.editor.editor import Editor
from minegl.editor.gui.look import ACCENT, em
from minegl.editor.gui.pictures import Pictures
from minegl.editor.objects import handles
from minegl.editor.palette import picture_of_clip, picture_of_mask
from minegl.editor.selection import MoveSelectionStroke, centred
from minegl.editor.strokes import LineStroke, RectangleStroke
from minegl.editor.toolbox import Tool
from minegl.kit import SideCamera
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.render.canvas.canvas import cells_under
from minegl.theme.materials import BlockType
from minegl.world.objects import outline

Colour = tuple[float, float, float, float]

WHITE, FAINT, SHADE = (1.0, 1.0, 1.0, 0.95), (1.0, 1.0, 1.0, 0.4), (0.0, 0.0, 0.0, 0.6)
OBJECT = 0.45, 0.85, 1.0, 1.0
GRID, GHOST = (1.0, 1.0, 1.0, 0.16), (1.0, 1.0, 1.0, 0.7)
RING_SIDES = 64
LEAST_GRID_ZOOM = 6  # Below this, the lines would hide the cells.
MOST_PREVIEW_CELLS = 600  # A larger line is previewed by its two ends and its middle.


class Overlay:
    """Lasts for one frame."""

    def __init__(
        self,
        editor: Editor,
        camera: SideCamera,
        resolution: tuple[int, int],
        canvas: Rect,
        pictures: Pictures,
    ) -> None:
        self._editor, self._resolution, self._camera, self._pictures = editor, resolution, camera, pictures
        self._seen = cells_in_sight(camera, resolution).grown(2)
        self._painter = imgui.get_background_draw_list()
        self._painter.push_clip_rect((canvas.x, canvas.y), (canvas.right, canvas.bottom))

    def cell_grid(self) -> None:
        seen = self._seen & self._editor.world.bounds
        if self._camera.zoom >= LEAST_GRID_ZOOM and seen.area:
            lines = [((x, seen.y), (x, seen.bottom)) for x in range(seen.x, seen.right)]
            lines += [((seen.x, y), (seen.right, y)) for y in range(seen.y, seen.bottom)]
            for start, end in map(self._pixels, lines):
                self._painter.add_line(start, end, _packed(GRID))

    def map_edge(self) -> None:
        """Sky above the map looks just like sky in it, but cannot be painted."""
        if isinstance(self._camera, Camera) and (seen := self._seen & self._editor.world.bounds).area:
            self._line(_corners(seen), FAINT)

    def objects(self) -> None:
        left, top, width, height = self._seen
        for thing in self._editor.world.objects:
            reach = abs(thing.width) + abs(thing.height)  # However it is turned, it goes no further.
            is_near = -reach < thing.x - left < width + reach and -reach < thing.y - top < height + reach
            if not (is_near or thing.points):
                continue
            points = outline(thing)
            pixels = self._pixels(points)
            xs, ys = zip(*pixels, strict=True)
            colour = WHITE if thing is self._editor.toolbox.selected_object else OBJECT
            if len(points) == 1:
                self._painter.add_circle_filled(pixels[0], em(0.5), _packed(SHADE))
                self._painter.add_circle_filled(pixels[0], em(0.35), _packed(colour))
            else:
                self._line(points, colour, closed=thing.shape != "polyline")
            self._label(thing.name or thing.kind, ((min(xs) + max(xs)) / 2, min(ys) - em(0.7)), colour)
        if selected := self._editor.toolbox.selected_object:
            for x, y in self._pixels(handles(selected)):
                for half, colour in ((em(0.33), SHADE), (em(0.25), WHITE)):
                    self._painter.add_rect_filled((x - half, y - half), (x + half, y + half), _packed(colour))

    def selection(self) -> None:
        stroke = self._editor.stroke
        if (
            area := stroke.area
            if isinstance(stroke, MoveSelectionStroke)
            else self._editor.toolbox.selection.area
        ):
            self._line(_corners(area & self._seen), ACCENT)
            ((x, y),) = self._pixels([(area.x + area.width / 2, area.y)])
            self._label(f"{area.width} \u00d7 {area.height}", (x, y - em(0.4)), ACCENT)

    def cursor(self, point: Point) -> None:
        toolbox, stroke = self._editor.toolbox, self._editor.stroke
        if isinstance(stroke, RectangleStroke):
            area = stroke.area
            self._box(area)
            if stroke.border and area.grown(-stroke.border).area:
                self._box(area.grown(-stroke.border))
            x, y = self._pixels([point])[0]
            self._label(f"{area.width} \u00d7 {area.height}", (x, y - em(1)), WHITE)
        elif isinstance(stroke, LineStroke):
            self._line_preview(stroke)
        elif toolbox.is_soft and toolbox.softness.image:
            self._brush_preview(toolbox.softness.image, point)
        elif toolbox.is_soft:
            self._ring(point, toolbox.size / 2, WHITE)
            self._ring(point, toolbox.size / 2 * toolbox.softness.hardness, FAINT)
        elif toolbox.large_prop and not stroke:
            self._prop_preview(toolbox.large_prop, point)
        elif toolbox.tool is Tool.STAMP and toolbox.stamp and not stroke:
            self._stamp_preview(toolbox.stamp, point)
        elif toolbox.tool in (Tool.PENCIL, Tool.LINE, Tool.ERASE, Tool.DECOR):
            self._nib(point, round(toolbox.size))
        elif toolbox.tool in (Tool.RECTANGLE, Tool.FILL, Tool.EYEDROPPER):
            self._box(shapes.cell_at(point))

    def _brush_preview(self, mask: Image.Image, point: Point) -> None:
        """The image's longer side is as long as the brush is wide."""
        softness = self._editor.toolbox.softness
        picture = self._pictures.get(id(mask), partial(picture_of_mask, mask))
        width, height = (side * softness.size / max(mask.size) / 2 for side in mask.size)
        across, down = cos(radians(softness.angle)), sin(radians(softness.angle))
        corners = (-width, -height), (width, -height), (width, height), (-width, height)
        self._ghost(
            picture,
            [(point[0] + x * across - y * down, point[1] + x * down + y * across) for x, y in corners],
        )

    def _prop_preview(self, prop: BlockType, point: Point) -> None:
        cell, (column, row), texture = shapes.cell_at(point), prop.anchor, prop.texture
        picture = self._pictures.get(texture, lambda: texture.image.crop((0, 0, *texture.frame_size)))
        self._ghost(picture, _corners(Rect(cell.x - column, cell.y - row, *prop.size)))
        self._box(cell)

    def _stamp_preview(self, stamp: World, point: Point) -> None:
        picture = self._pictures.get((stamp, stamp.revision), lambda: picture_of_clip(stamp))
        self._ghost(picture, _corners(centred(stamp.bounds, point)))

    def _ghost(self, picture: imgui.ImTextureRef, corners: Sequence[Point]) -> None:
        first, second, third, fourth = self._pixels(corners)
        self._painter.add_image_quad(picture, first, second, third, fourth, col=_packed(GHOST))
        self._line(corners, FAINT)

    def _line_preview(self, stroke: LineStroke) -> None:
        tiles = list(shapes.line(stroke.start, stroke.end, stroke.size, self._editor.world.bounds))
        if sum(mask.sum() for _, mask in tiles) > MOST_PREVIEW_CELLS:
            self._line([stroke.start, stroke.end], WHITE, closed=False)
        else:
            for tile, mask in tiles:
                for y, x in zip(*mask.nonzero(), strict=True):
                    corners = _corners(Rect(tile.x + int(x), tile.y + int(y), 1, 1))
                    self._painter.add_convex_poly_filled([*self._pixels(corners)], _packed(FAINT))
        self._nib(stroke.start, stroke.size)
        self._nib(stroke.end, stroke.size)

    def _nib(self, point: Point, size: int) -> None:
        x, y = shapes.pencil_centre(point, size)
        if size <= 3:  # Up to this size, the pencil's cells make a square.
            self._box(Rect(round(x - size / 2), round(y - size / 2), size, size))
        else:
            self._ring((x, y), size / 2, WHITE)

    def _box(self, area: Rect) -> None:
        self._line(_corners(area), WHITE)

    def _ring(self, centre: Point, radius: float, colour: Colour) -> None:
        (x, y), turns = centre, [tau * side / RING_SIDES for side in range(RING_SIDES)]
        self._line([(x + radius * cos(turn), y + radius * sin(turn)) for turn in turns], colour)

    def _line(self, points: Sequence[Point], colour: Colour, *, closed: bool = True) -> None:
        """It has a dark edge, so that it shows on anything."""
        pixels = self._pixels(points)
        flags = imgui.ImDrawFlags_.closed if closed else 0
        for shade, thickness in (((0.0, 0.0, 0.0, SHADE[3] * colour[3]), 0.27), (colour, 0.13)):
            self._painter.add_polyline(
                [*pixels], _packed(shade), flags=flags, thickness=thickness * imgui.get_font_size()
            )

    def _label(self, text: str, bottom: Point, colour: Colour) -> None:
        if text:
            size, pad = imgui.calc_text_size(text), em(0.25)
            x, y = round(bottom[0] - size.x / 2), round(bottom[1] - size.y)
            self._painter.add_rect_filled(
                (x - pad, y - 1), (x + size.x + pad, y + size.y + 1), _packed(SHADE), 3
            )
            self._painter.add_text((x, y), _packed(colour), text)

    def _pixels(self, points: Sequence[Point]) -> list[Point]:
        return [self._camera.to_screen(point, self._resolution) for point in points]


def cells_in_sight(camera: SideCamera, resolution: tuple[int, int]) -> Rect:
    if isinstance(camera, Camera):
        return cells_under(camera.view(resolution), camera.zoom)
    return camera.sight(resolution, 0, 1)


def _corners(area: Rect) -> list[Point]:
    return [(area.x, area.y), (area.right, area.y), (area.right, area.bottom), (area.x, area.bottom)]


def _packed(colour: Colour) -> int:
    return imgui.color_convert_float4_to_u32(colour)
