"""The panel on the left: tools, their settings and the palette."""

from imgui_bundle import imgui

from minegl import Theme
from minegl.editor.editor import Editor
from minegl.editor.gui.backend import Backend
from minegl.editor.gui.look import ACCENT, ON_ACCENT, button, em, slider
from minegl.editor.gui.object_form import ObjectForm
from minegl.editor.palette import PAINTED, Swatch, picture_of, swatches
from minegl.editor.toolbox import MAX_SIZE, Tool

TOOL_COLUMNS, SWATCH_COLUMNS = 3, 4
NAME_SIZE = 13  # Points.
TOOLS = {  # Each one's icon in Font Awesome, its label, and what it does.
    Tool.BRUSH: ("\uf1fc", "Brush", "Blend a wall in softly. Right-drag erases."),
    Tool.SMOOTH: ("\uf043", "Smooth", "Soften the borders between walls."),
    Tool.ERASE: ("\uf12d", "Erase", "Take away blocks, or the paint on walls."),
    Tool.PENCIL: ("\uf303", "Pencil", "Draw whole cells. Right-drag erases."),
    Tool.LINE: ("\uf715", "Line", "Drag a line. Shift keeps it to 45 degrees."),
    Tool.RECTANGLE: ("\uf5cb", "Box", "Drag a rectangle. Shift keeps it square."),
    Tool.FILL: ("\uf576", "Fill", "Flood the cells that are joined and alike."),
    Tool.EYEDROPPER: ("\uf1fb", "Pick", "Choose a swatch from the map, as Alt-click does."),
    Tool.OBJECTS: ("\uf3c5", "Objects", "Click for a point, drag for an area, or drag an object."),
}


class SidePanel:
    def __init__(self, editor: Editor, backend: Backend) -> None:
        self._toolbox, self._backend = editor.toolbox, backend
        self._form = ObjectForm(editor)
        self._theme: Theme | None = None
        self._pictures: dict[Swatch, int] = {}

    def show(self) -> None:
        self._tools()
        if self._toolbox.tool is Tool.OBJECTS:
            self._form.show()
        else:
            self._settings()
            self._palette()

    def _tools(self) -> None:
        width = _column_width(TOOL_COLUMNS)
        for index, (tool, (icon, label, hint)) in enumerate(TOOLS.items()):
            if index % TOOL_COLUMNS:
                imgui.same_line()
            is_chosen = tool is self._toolbox.tool
            if button(f"{icon} {label}", f"{hint}  ({tool.value})", lit=is_chosen, width=width):
                self._toolbox.choose_tool(tool)

    def _settings(self) -> None:
        """They always take three rows, so that the swatches stay where they are."""
        toolbox, softness = self._toolbox, self._toolbox.softness
        imgui.spacing()
        end = imgui.get_cursor_pos_y() + 3 * imgui.get_frame_height_with_spacing()
        imgui.push_item_width(imgui.get_content_region_avail().x)
        is_solid_box = toolbox.tool is Tool.RECTANGLE and not toolbox.hollow
        if toolbox.tool is Tool.RECTANGLE:
            _, toolbox.hollow = imgui.checkbox("Hollow", toolbox.hollow)
        if toolbox.tool not in (Tool.FILL, Tool.EYEDROPPER) and not is_solid_box:
            toolbox.size = round(slider(f"Size  {toolbox.size}", toolbox.size, 1, MAX_SIZE, logarithmic=True))
        if toolbox.is_soft:
            softness.strength = slider(f"Strength  {softness.strength:.0%}", softness.strength, 0.01, 1)
            softness.hardness = slider(f"Hardness  {softness.hardness:.0%}", softness.hardness, 0, 1)
        imgui.pop_item_width()
        imgui.set_cursor_pos_y(end)

    def _palette(self) -> None:
        theme, chosen = self._toolbox.history.world.theme, self._toolbox.swatch
        if theme is not self._theme:
            while self._pictures:
                self._backend.remove_texture(self._pictures.popitem()[1])
            self._theme = theme
        imgui.separator()
        width = _column_width(len(PAINTED))
        for channel in PAINTED:
            if button(channel.name.capitalize(), "", lit=channel is chosen.channel, width=width):
                self._toolbox.choose_channel(channel)
            imgui.same_line()
        imgui.new_line()
        imgui.begin_child("swatches")
        side = int(_column_width(SWATCH_COLUMNS))
        for index, (swatch, name) in enumerate(swatches(theme, chosen.channel).items()):
            if index % SWATCH_COLUMNS:
                imgui.same_line()
            if swatch not in self._pictures:
                self._pictures[swatch] = self._backend.add_texture(picture_of(theme, swatch))
            if imgui.invisible_button(f"{swatch.id}", (side, side)):
                self._toolbox.choose(swatch)
            _draw_swatch(self._pictures[swatch], name, chosen=swatch == chosen)
        imgui.end_child()


def _draw_swatch(picture: int, name: str, *, chosen: bool) -> None:
    """Draw it on the latest item, with its name along the bottom."""
    painter, start, end = imgui.get_window_draw_list(), imgui.get_item_rect_min(), imgui.get_item_rect_max()
    painter.add_image(imgui.ImTextureRef(picture), start, end)
    imgui.push_font(None, NAME_SIZE)
    size = imgui.calc_text_size(name)
    top, left = end.y - size.y - 2, max(round((start.x + end.x - size.x) / 2), start.x + 1)
    painter.add_rect_filled((start.x, top), end, imgui.get_color_u32(ACCENT if chosen else (0, 0, 0, 0.6)))
    painter.push_clip_rect(start, end, intersect_with_current_clip_rect=True)
    painter.add_text((left, top + 1), imgui.get_color_u32(ON_ACCENT if chosen else (1, 1, 1, 0.9)), name)
    painter.pop_clip_rect()
    imgui.pop_font()
    if chosen or imgui.is_item_hovered():
        colour = imgui.get_color_u32(ACCENT if chosen else (1, 1, 1, 0.6))
        painter.add_rect(start, end, colour, rounding=2, thickness=em(0.13))
    if imgui.begin_item_tooltip():
        imgui.text(name)
        imgui.end_tooltip()


def _column_width(columns: int) -> float:
    gap = imgui.get_style().item_spacing.x
    return (imgui.get_content_region_avail().x + gap) / columns - gap
