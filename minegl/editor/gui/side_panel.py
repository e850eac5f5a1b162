"""The panel on the left: the tools, and under them what the chosen one needs."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from imgui_bundle import imgui
from PIL import Image, ImageOps

from minegl import MineglError, Theme
from minegl.editor import dialogs
from minegl.editor.clips import HORIZONTAL, VERTICAL, load_clip
from minegl.editor.editor import Editor
from minegl.editor.gui.look import ACCENT, FONT_SIZE, ON_ACCENT, button, column_width, em, slider
from minegl.editor.gui.pictures import Pictures
from minegl.editor.palette import PAINTED, SWATCH_PIXELS, picture_of, picture_of_clip, swatches
from minegl.editor.questions import Action
from minegl.editor.toolbox import MAX_SIZE, Tool
from minegl.files.atomic import stamp
from minegl.limits import BLEND_SCALES
from minegl.world.channels import WALLS

TOOL_COLUMNS, SWATCH_COLUMNS, STAMP_COLUMNS = 3, 4, 3
ANGLE_STEP = 5  # Degrees.
NAME_SIZE, LEAST_NAME_SIZE = 13, 10  # Points. A long name is set smaller.
TOOLS = {  # Each one's icon in Font Awesome, its label, and what it does.
    Tool.BRUSH: ("\uf1fc", "Brush", "Blend a wall in softly. Right-drag erases that wall."),
    Tool.SMOOTH: ("\uf043", "Smooth", "Soften the borders between walls."),
    Tool.ERASE: ("\uf12d", "Erase", "Take away blocks or liquid, or the chosen wall."),
    Tool.PENCIL: ("\uf303", "Pencil", "Draw whole cells. Right-drag erases."),
    Tool.LINE: ("\uf715", "Line", "Drag a line. Shift keeps it to 45 degrees."),
    Tool.RECTANGLE: ("\uf0c8", "Box", "Drag a rectangle. Shift keeps it square."),
    Tool.FILL: ("\uf576", "Fill", "Flood the cells that are joined and alike."),
    Tool.EYEDROPPER: ("\uf1fb", "Pick", "Choose a swatch from the map, as Alt-click does."),
    Tool.OBJECTS: ("\uf3c5", "Objects", "Click for a point, drag for an area, or drag an object."),
    Tool.SELECT: ("\uf5cb", "Select", "Drag a rectangle. Drag inside it to move it."),
    Tool.STAMP: ("\uf5bf", "Stamp", "Click to print the chosen stamp."),
    Tool.DECOR: ("\uf4d8", "Decor", "Let the theme's decor grow. Right-drag clears it."),
}


class SidePanel:
    def __init__(self, editor: Editor, pictures: Pictures) -> None:
        self._editor, self._toolbox, self._pictures = editor, editor.toolbox, pictures

    def show(self) -> None:
        self._tools()
        match self._toolbox.tool:
            case Tool.OBJECTS:
                self._objects()
            case Tool.SELECT:
                self._selection()
            case Tool.STAMP:
                self._stamps()
            case Tool.DECOR:
                self._settings()
            case _:
                self._settings()
                self._palette()

    def _tools(self) -> None:
        width = column_width(TOOL_COLUMNS)
        for index, (tool, (icon, label, hint)) in enumerate(TOOLS.items()):
            if index % TOOL_COLUMNS:
                imgui.same_line()
            is_chosen = tool is self._toolbox.tool
            if button(f"{icon} {label}", f"{hint}  ({tool.value})", lit=is_chosen, width=width):
                self._toolbox.choose_tool(tool)

    def _settings(self) -> None:
        """They always take three rows, so that the swatches stay where they are."""
        toolbox = self._toolbox
        imgui.spacing()
        end = imgui.get_cursor_pos_y() + 3 * imgui.get_frame_height_with_spacing()
        imgui.push_item_width(column_width(2 if toolbox.is_soft else 1))
        is_solid_box = toolbox.tool is Tool.RECTANGLE and not toolbox.hollow
        if toolbox.tool is Tool.RECTANGLE:
            _, toolbox.hollow = imgui.checkbox("Hollow", toolbox.hollow)
        if toolbox.tool not in (Tool.FILL, Tool.EYEDROPPER) and not is_solid_box:
            size, least = toolbox.size, toolbox.least_size
            toolbox.size = slider(f"Size  {size:g}", max(size, least), least, MAX_SIZE, logarithmic=True)
        if toolbox.is_soft:
            self._brush_settings()
        imgui.pop_item_width()
        imgui.set_cursor_pos_y(end)

    def _brush_settings(self) -> None:
        """They follow the size, two to a row."""
        brush, width = self._toolbox.softness, imgui.calc_item_width()
        imgui.same_line()
        brush.strength = slider(f"Strength  {brush.strength:.0%}", brush.strength, 0.01, 1)
        if brush.image:
            brush.angle = ANGLE_STEP * round(
                slider(f"Angle  {brush.angle:g}\u00b0", brush.angle, 0, 360) / ANGLE_STEP
            )
        else:
            brush.hardness = slider(f"Hardness  {brush.hardness:.0%}", brush.hardness, 0, 1)
        imgui.same_line()
        brush.scatter = slider(f"Scatter  {brush.scatter:.0%}", brush.scatter, 0, 1)
        if not brush.image:
            if button("\uf03e Use an image\u2026", "Paint with the shape in an image", width=width):
                self._editor.perform(partial(dialogs.choose_brush, self._editor))
        elif button("\uf111 Round again", "Put the image away", width=width):
            brush.image = None
        if brush.image or brush.scatter:
            imgui.same_line()
            brush.spacing = slider(f"Spacing  {brush.spacing:.0%}", brush.spacing, 0.1, 2)

    def _blend_scale(self) -> None:
        width = column_width(len(BLEND_SCALES) + 1)
        imgui.align_text_to_frame_padding()
        imgui.text_disabled("Detail")
        for index, scale in enumerate(BLEND_SCALES, 1):
            imgui.same_line(index * (width + imgui.get_style().item_spacing.x))
            hint = f"Paint walls at {scale} \u00d7 {scale} texels a block. This is the map's blend_scale"
            if button(f"{scale}\u00d7", hint, lit=scale == self._editor.world.blend_scale, width=width):
                self._editor.perform(partial(self._editor.set_blend_scale, scale))

    def _palette(self) -> None:
        theme, chosen = self._editor.world.theme, self._toolbox.swatch
        imgui.separator()
        width = column_width(len(PAINTED))
        for channel in PAINTED:
            if button(channel.name.capitalize(), "", lit=channel is chosen.channel, width=width):
                self._toolbox.choose_channel(channel)
            imgui.same_line()
        imgui.new_line()
        if chosen.channel is WALLS:
            self._blend_scale()
        imgui.begin_child("swatches")
        side = int(column_width(SWATCH_COLUMNS))
        for index, (swatch, name) in enumerate(swatches(theme, chosen.channel).items()):
            if index % SWATCH_COLUMNS:
                imgui.same_line()
            if imgui.invisible_button(f"{swatch.id}", (side, side)):
                self._toolbox.choose(swatch)
            picture = self._pictures.get((theme, swatch), partial(picture_of, theme, swatch))
            _draw_swatch(picture, name, chosen=swatch == chosen)
        imgui.end_child()

    def _selection(self) -> None:
        editor, toolbox = self._editor, self._toolbox
        imgui.separator_text("Selection")
        self._buttons(2, ("Select all", "Ctrl-A", editor.select_all), ("Paste", "Ctrl-V", editor.paste))
        self._buttons(
            3,
            ("Cut", "Ctrl-X", editor.cut),
            ("Copy", "Ctrl-C", editor.copy),
            ("Duplicate", "Ctrl-D", toolbox.duplicate),
            *self._flips(),
            ("Delete", "Delete", toolbox.delete),
            enabled=bool(toolbox.selection.area),
        )
        self._buttons(
            2,
            ("Keep as stamp\u2026", "", partial(dialogs.keep_stamp, editor)),
            ("Slope the steps", "Turn single steps of floors and ceilings into slopes", toolbox.slope_steps),
            (
                "Import a mask\u2026",
                "Paint walls from an image  (Ctrl-I)",
                partial(dialogs.import_mask, editor),
            ),
            ("Crop the map", "Make the selection the whole map", editor.crop),
            enabled=bool(toolbox.selection.area),
        )
        self._air_switch()

    def _stamps(self) -> None:
        editor, toolbox, theme = self._editor, self._toolbox, self._editor.world.theme
        imgui.separator_text("Stamps")
        if not (paths := editor.clip_files.stamps()):
            imgui.text_wrapped("There are none yet. Select a rectangle, and press Keep as stamp.")
            return
        delete = "Delete\u2026", "Delete the chosen stamp", partial(dialogs.delete_stamp, editor)
        self._buttons(3, *self._flips(), delete, enabled=bool(toolbox.stamp))
        self._air_switch()
        imgui.begin_child("stamps")
        side = int(column_width(STAMP_COLUMNS))
        for index, path in enumerate(paths):
            if index % STAMP_COLUMNS:
                imgui.same_line()
            if imgui.invisible_button(f"{index}", (side, side)):
                editor.perform(partial(toolbox.choose_stamp, path))
            picture = self._pictures.get((theme, path, stamp(path)), partial(_thumbnail, path, theme))
            _draw_swatch(picture, path.stem, chosen=path == toolbox.stamp_path)
        imgui.end_child()

    def _objects(self) -> None:
        """A click on a row of the list selects its object and goes there."""
        editor, toolbox = self._editor, self._toolbox
        imgui.separator_text("Objects")
        commands = ("Duplicate", "Ctrl-D", toolbox.duplicate), ("Delete", "Delete", toolbox.delete)
        self._buttons(2, *commands, enabled=bool(toolbox.selected_object))
        if imgui.begin_list_box("##objects", (-1, -1)):
            rows = imgui.ListClipper()
            rows.begin(len(editor.world.objects))
            while rows.step():
                for index in range(rows.display_start, rows.display_end):
                    thing = editor.world.objects[index]
                    if imgui.selectable(f"##{index}", index == toolbox.selected)[0]:
                        toolbox.selected = index
                        editor.go_to(thing.x + thing.width / 2, thing.y + thing.height / 2)
                    imgui.same_line()
                    imgui.text((thing.name or thing.kind or thing.shape).replace("\n", " "))
            imgui.end_list_box()

    def _flips(self) -> list[tuple[str, str, Action]]:
        return [
            ("\uf337 Flip", "From left to right  (Shift-H)", partial(self._toolbox.flip, HORIZONTAL)),
            ("\uf338 Flip", "Upside down  (Shift-V)", partial(self._toolbox.flip, VERTICAL)),
        ]

    def _air_switch(self) -> None:
        selection = self._toolbox.selection
        _, selection.with_air = imgui.checkbox("Air replaces what is under it", selection.with_air)

    def _buttons(self, columns: int, *commands: tuple[str, str, Action], enabled: bool = True) -> None:
        """Rows of buttons, each with a label, a tooltip and a command."""
        width = column_width(columns)
        for index, (label, hint, action) in enumerate(commands):
            if index % columns:
                imgui.same_line()
            if button(label, hint, enabled=enabled, width=width):
                self._editor.perform(action)


def _thumbnail(path: Path, theme: Theme) -> Image.Image:
    """A stamp that this theme cannot show is blank. A click on it says why."""
    picture = Image.new("RGBA", (1, 1))
    with suppress(MineglError):
        picture = picture_of_clip(load_clip(path, theme))
    return ImageOps.pad(picture, (SWATCH_PIXELS, SWATCH_PIXELS), color="#2b2a2f")


def _draw_swatch(picture: imgui.ImTextureRef, name: str, *, chosen: bool) -> None:
    """Draw it on the latest item, with its name along the bottom."""
    painter, start, end = imgui.get_window_draw_list(), imgui.get_item_rect_min(), imgui.get_item_rect_max()
    painter.add_image(picture, start, end)
    name = name.replace("_", " ")
    fitting = int(FONT_SIZE * (end.x - start.x - 2) / imgui.calc_text_size(name).x)
    imgui.push_font(None, min(max(fitting, LEAST_NAME_SIZE), NAME_SIZE))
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
