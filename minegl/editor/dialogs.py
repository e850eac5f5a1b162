"""The forms of the File menu, the brush and the stamps. Each function asks the user one question."""

from collections.abc import Sequence
from pathlib import Path

from minegl import MineglError, Theme, World, export_blendmaps, import_blendmap, load
from minegl.editor.clips import check_size
from minegl.editor.document import describe_options, free_path
from minegl.editor.editor import Editor
from minegl.editor.questions import Action, Checkbox, Field, PathField, Question, nothing
from minegl.editor.toolbox import Tool
from minegl.files.export.weights import LAYOUTS
from minegl.files.formats import SAVE, format_of
from minegl.generators.registry import GENERATORS
from minegl.rect import Rect
from minegl.theme.lookup import built_in_themes, means_built_in
from minegl.theme.theme import AnyTheme
from minegl.world.brush import brush_mask

SPLAT_MAP = "several, as in a splat map"
NEW_SIZE = 96, 54
ENDLESS_ROWS = 512  # Where a form needs the whole of an endless world, it suggests this many rows.


def new(editor: Editor) -> None:
    folder = _folder(editor)
    suggested = free_path(folder / "untitled", editor.document.data_folder)
    file = PathField("File", suggested.name, folder=folder, kind="save")
    width, height = Field("Width", str(NEW_SIZE[0])), Field("Height", str(NEW_SIZE[1]), "endless")
    generator = Field("Start from", "empty", choices=sorted({name for name, _ in GENERATORS}))
    seed = Field("Seed", hint="a random one")
    theme = _theme_field(folder, _users_theme(editor.world.theme), "the generator's own")

    def create() -> None:
        path, chosen = _file_to_write(file), _theme(theme)
        if path.exists():
            raise MineglError(f"{path} is already there; open it, or choose another name")
        size = width.number(), height.number() if height.text.strip() else None
        world = World.generate(seed.text.strip() or None, *size, generator=generator.text, theme=chosen)
        editor.open(path, lambda: world, theme=chosen)

    fields = file, width, height, generator, seed, theme
    editor.after_saving(lambda: _ask(editor, f"A new map in {folder}", fields, "Create", create))


def open_file(editor: Editor) -> None:
    folder = _folder(editor)
    file = PathField("File", folder=folder, kind="open")
    theme = _theme_field(folder, "", "the file's own")
    options = {
        "legend": Field("Legend", hint="for a map, such as 0=air,7=stone,*=earth"),
        "map_layer": Field("Layer", hint="of a Tiled or LDtk map"),
        "level": Field("Level", hint="of an LDtk project"),
    }

    def read() -> None:
        path, chosen = file.path(), _theme(theme)
        values = {name: field.text.strip() or None for name, field in options.items()}
        editor.open(
            path, lambda: load(path, theme=chosen, **values), theme=chosen, read_with=describe_options(values)
        )

    fields = file, theme, *options.values()
    editor.after_saving(lambda: _ask(editor, f"Open a file from {folder}", fields, "Open", read))


def save_as(editor: Editor) -> None:
    folder = _folder(editor)
    file = PathField("File", editor.document.path.name, folder=folder, kind="save")
    text = f"Save in {folder}\nA {SAVE} file holds everything. Maps are .tmx, .tmj, .csv, .npy or .png."
    _ask(editor, text, [file], "Save", lambda: editor.save(path=_file_to_write(file)))


def export(editor: Editor) -> None:
    folder, area = _folder(editor), _selection_or_whole(editor)
    target = PathField("Folder", f"{editor.document.path.stem}-export", folder=folder, kind="folder")
    layout, scale = (
        Field("Layout", "rgb", choices=list(LAYOUTS)),
        Field("Texels a block", str(editor.world.blend_scale)),
    )
    chunks = Checkbox("An image for each chunk")
    bundle, godot = Checkbox("Textures, blocks, objects and the shader"), Checkbox("A Godot project")

    def write() -> None:
        files = export_blendmaps(
            editor.world,
            target.path(),
            region=area,
            layout=layout.text,
            scale=scale.number(),
            chunks=chunks.checked,
            bundle=bundle.checked,
            godot=godot.checked,
        )
        editor.tell(f"Wrote {len(files):,} files to {target.path()}")

    text = f"Export the blendmaps of {_name_of(editor, area)} to a folder in {folder}"
    _ask(editor, text, [target, layout, scale, chunks, bundle, godot], "Export", write)


def import_mask(editor: Editor) -> None:
    world, area = editor.world, _selection_or_whole(editor)
    check_size(area)
    names, file = (
        [wall.name for wall in world.theme.walls],
        PathField("Image", folder=_folder(editor), kind="open"),
    )
    chosen = editor.toolbox.wall
    wall = Field("Wall", names[chosen] if chosen < len(names) else names[0], choices=[*names, SPLAT_MAP])
    over = Checkbox("Lay it over the walls that are there", checked=True)

    def read() -> None:
        editor.history.remember(area)
        name = None if wall.text == SPLAT_MAP else wall.text
        import_blendmap(world, file.path(), region=area, over=over.checked, wall=name)
        editor.history.end_step()

    text = f"Stretch an image over {_name_of(editor, area)}. A mask paints its wall where it is white."
    _ask(editor, text, [file, wall, over], "Import", read)


def choose_brush(editor: Editor) -> None:
    file = PathField("Image", folder=_folder(editor), kind="open")

    def read() -> None:
        editor.toolbox.softness.image = brush_mask(file.path())

    text = "Paint with an image: with what is white in it, or else with what is not transparent."
    _ask(editor, text, [file], "Use it", read)


def resize(editor: Editor) -> None:
    world = editor.world
    area = editor.toolbox.selection.area or Rect(0, 0, world.width, world.height or ENDLESS_ROWS)
    fields = [
        Field(label, str(value))
        for label, value in zip(("Left", "Top", "Width", "Height"), area, strict=True)
    ]
    text = (
        f"The map is {world.width} \u00d7 {world.height or 'endless'}. This rectangle becomes the new map.\n"
        "A negative Left or Top adds room on that side."
    )
    _ask(editor, text, fields, "Resize", lambda: editor.resize(Rect(*(field.number() for field in fields))))


def keep_stamp(editor: Editor) -> None:
    clip, name = editor.toolbox.selection.copy(), Field("Name")

    def keep() -> None:
        editor.toolbox.choose_stamp(editor.clip_files.add_stamp(name.text.strip(), clip))
        editor.toolbox.choose_tool(Tool.STAMP)

    _ask(editor, "Keep the selection as a stamp, for this map and any other.", [name], "Keep", keep)


def delete_stamp(editor: Editor) -> None:
    path = editor.toolbox.stamp_path
    assert path

    def delete() -> None:
        path.unlink(missing_ok=True)
        editor.toolbox.choose_stamp(None)

    _ask(editor, f"Delete the stamp {path.stem}? This cannot be undone.", [], "Delete", delete)


def _ask(editor: Editor, text: str, fields: Sequence[Field | Checkbox], verb: str, action: Action) -> None:
    editor.question = Question(text, {verb: action, "Cancel": nothing}, fields)


def _folder(editor: Editor) -> Path:
    return editor.document.path.absolute().parent


def _selection_or_whole(editor: Editor) -> Rect:
    if not (editor.toolbox.selection.area or editor.world.height):
        raise MineglError("an endless world has no whole; select a rectangle first")
    return editor.toolbox.selection.area or editor.world.bounds


def _name_of(editor: Editor, area: Rect) -> str:
    is_whole = area == editor.world.bounds
    return "the whole map" if is_whole else f"the selected {area.width} \u00d7 {area.height} cells"


def _file_to_write(field: PathField) -> Path:
    path = field.path()
    if path.is_dir():
        raise MineglError(f"{path} is a folder; add a file's name")
    if not path.parent.is_dir():
        raise MineglError(f"there is no folder {path.parent}")
    path = path if path.suffix else path.with_suffix(SAVE)
    format_of(path)
    return path


def _theme_field(folder: Path, text: str, default: str) -> PathField:
    return PathField("Theme", text, f"a folder or a name; by default {default}", folder=folder, kind="folder")


def _theme(field: PathField) -> AnyTheme:
    name = field.text.strip()
    if not name:
        return None
    return name if means_built_in(name, field.folder) else field.path()


def _users_theme(theme: Theme) -> str:
    """A new map usually has the theme of the last one, unless that came with its generator."""
    return "" if theme.path in built_in_themes().values() else str(theme.path.absolute())
