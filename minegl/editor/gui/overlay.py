"""What is drawn over the map: objects, the brush's ring, and the shape that is being dragged."""

from collections.abc import Sequence
from math import cos, sin, tau

from imgui_bundle import imgui

from minegl import Camera
from minegl.editor import shapes
from minegl.editor.editor import Editor
from minegl.editor.gui.look import em
from minegl.editor.strokes import LineStroke, RectangleStroke
from minegl.editor.toolbox import Tool
from minegl.kit import SideCamera
from minegl.rect import Rect
from minegl.render.cameras.flat import Point
from minegl.render.canvas.canvas import cells_under
from minegl.world.objects import outline

Colour = tuple[float, float, float, float]

WHITE, FAINT, SHADE = (1.0, 1.0, 1.0, 0.95), (1.0, 1.0, 1.0, 0.4), (0.0, 0.0, 0.0, 0.6)
OBJECT = 0.45, 0.85, 1.0, 1.0
RING_SIDES = 64
MOST_PREVIEW_CELLS = 600  # A larger line is previewed by its two ends and its middle.


class Overlay:
    """Lasts for one frame."""

    def __init__(self, editor: Editor, camera: SideCamera, resolution: tuple[int, int], canvas: Rect) -> None:
        self._editor, self._resolution, self._camera = editor, resolution, camera
        self._seen = cells_in_sight(camera, resolution).grown(2)
        self._painter = imgui.get_background_draw_list()
        self._painter.push_clip_rect((canvas.x, canvas.y), (canvas.right, canvas.bottom))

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
            colour = WHITE if thing is self._editor.toolbox.selection else OBJECT
            if len(points) == 1:
                self._painter.add_circle_filled(pixels[0], em(0.5), _packed(SHADE))
                self._painter.add_circle_filled(pixels[0], em(0.35), _packed(colour))
            else:
                self._line(points, colour, closed=thing.shape != "polyline")
            self._label(thing.name or thing.kind, ((min(xs) + max(xs)) / 2, min(ys) - em(0.7)), colour)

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
        elif toolbox.is_soft:
            self._ring(point, toolbox.size / 2, WHITE)
            self._ring(point, toolbox.size / 2 * toolbox.softness.hardness, FAINT)
        elif toolbox.tool in (Tool.PENCIL, Tool.LINE, Tool.ERASE):
            self._nib(point, toolbox.size)
        elif toolbox.tool is not Tool.OBJECTS:
            self._box(shapes.cell_at(point))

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
