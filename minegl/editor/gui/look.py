"""The colours, fonts and measures of the editor's panels."""

from importlib.resources import files
from math import log

from imgui_bundle import imgui

FONT_SIZE = 15  # Points. Other lengths are in multiples of it, so that they follow the screen's density.

Flags = imgui.WindowFlags_
FIXED = Flags.no_title_bar | Flags.no_resize | Flags.no_move
FLOATING = FIXED | Flags.always_auto_resize

ACCENT = 0.93, 0.66, 0.24, 1.0
ON_ACCENT = 0.12, 0.09, 0.04, 1.0
ALARM = 1.0, 0.63, 0.55, 1.0
PANEL = 0.125, 0.122, 0.135, 1.0
FIELD = 0.2, 0.195, 0.215, 1.0
FILLED = 0.47, 0.35, 0.17, 1.0
CLEAR = 0.0, 0.0, 0.0, 0.0
HOVERED = 0.29, 0.28, 0.31, 1.0
COLOURS = {
    "window_bg popup_bg scrollbar_bg": PANEL,
    "frame_bg checkbox_selected_bg button border separator": FIELD,
    "button_hovered button_active": HOVERED,
    "frame_bg_hovered frame_bg_active": (1.0, 1.0, 1.0, 0.12),
    "slider_grab slider_grab_active": CLEAR,
    "check_mark": ACCENT,
    "text_selected_bg header header_hovered header_active": (*ACCENT[:3], 0.4),
    "text": (0.91, 0.9, 0.88, 1.0),
    "text_disabled": (0.6, 0.59, 0.6, 1.0),
    "modal_window_dim_bg": (0.0, 0.0, 0.0, 0.55),
}


def em(count: float) -> float:
    return round(count * imgui.get_font_size())


def column_width(columns: int) -> float:
    """The width of each of so many items that fill a row."""
    gap = imgui.get_style().item_spacing.x
    return (imgui.get_content_region_avail().x + gap) / columns - gap


def apply(scale: float) -> None:
    """Style the current ImGui context, for a screen with this many pixels a point."""
    fonts, folder = imgui.get_io().fonts, files("imgui_bundle") / "assets/fonts"
    fonts.add_font_from_file_ttf(str(folder / "Roboto/Roboto-Regular.ttf"), FONT_SIZE)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    fonts.add_font_from_file_ttf(str(folder / "Font_Awesome_6_Free-Solid-900.otf"), FONT_SIZE - 2, icons)

    style = imgui.get_style()
    style.window_padding, style.frame_padding = imgui.ImVec2(10, 8), imgui.ImVec2(7, 4)
    style.item_spacing = imgui.ImVec2(5, 5)
    style.frame_rounding = style.popup_rounding = 4
    style.window_border_size, style.scrollbar_size, style.grab_min_size = 0, 9, 1
    style.separator_text_border_size, style.separator_text_padding = 1, imgui.ImVec2(0, 3)
    for names, colour in COLOURS.items():
        for name in names.split():
            style.set_color_(imgui.Col_[name], imgui.ImVec4(*colour))
    style.scale_all_sizes(scale)
    style.font_scale_dpi = scale


def button(label: str, hint: str, *, lit: bool = False, enabled: bool = True, width: float = 0) -> bool:
    """A button with a tooltip. The chosen one of a set is `lit`."""
    colours = [imgui.Col_.button, imgui.Col_.button_hovered, imgui.Col_.button_active] if lit else []
    for colour in colours:
        imgui.push_style_color(colour, ACCENT)
    imgui.push_style_color(imgui.Col_.text, ON_ACCENT if lit else COLOURS["text"])
    imgui.begin_disabled(not enabled)
    clicked = imgui.button(label, (width, 0))
    imgui.end_disabled()
    imgui.pop_style_color(len(colours) + 1)
    if hint:
        imgui.set_item_tooltip(hint)
    return clicked


def slider(text: str, value: float, low: float, high: float, *, logarithmic: bool = False) -> float:
    """A bar that fills from the left, with `text` on it. ImGui's own has a knob, which hides the text."""
    share = log(value / low) / log(high / low) if logarithmic else (value - low) / (high - low)
    (x, y), width, height = imgui.get_cursor_screen_pos(), imgui.calc_item_width(), imgui.get_frame_height()
    for colour, length in ((FIELD, width), (FILLED, width * share)):
        imgui.get_window_draw_list().add_rect_filled(
            (x, y), (x + length, y + height), imgui.get_color_u32(colour), imgui.get_style().frame_rounding
        )
    flags = imgui.SliderFlags_.no_input | imgui.SliderFlags_.no_round_to_format
    if logarithmic:
        flags |= imgui.SliderFlags_.logarithmic
    imgui.push_style_color(imgui.Col_.frame_bg, CLEAR)
    moved, new = imgui.slider_float(f"##{text.split()[0]}", value, low, high, text.replace("%", "%%"), flags)
    imgui.pop_style_color()
    return new if moved else value
