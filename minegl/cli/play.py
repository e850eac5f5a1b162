"""`minegl play`, which is also plain `minegl`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from minegl.cli.options import BLENDMAP_OPTIONS, MAP_OPTIONS, add_world, open_generator, open_world, refuse
from minegl.errors import MineglError

if TYPE_CHECKING:
    from minegl import SaveFile, World
    from minegl.game import Game


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        "With no WORLD, the title screen offers the latest game, and new games use the generator depths. "
        "A .mine file is played in place, and made if need be. "
        "Any other map is only read, and its game is saved with the rest, in your data folder."
    )
    parser.add_argument("--new", action="store_true", help="start a new game; the last one is kept")
    add_world(parser)


def run(options: Namespace) -> None:
    from minegl.files import SaveFile
    from minegl.game import Game, saves
    from minegl.game.session import Session
    from minegl.kit import Window

    path, cure = None, ""
    describes_a_world = options.seed is not None or options.size or options.generator or options.blendmap
    shows_title = not (options.world or options.new or describes_a_world)
    if options.world and options.world.suffix.lower() == saves.SUFFIX:
        path, options.world = options.world, None
    elif shows_title:
        path = saves.latest_save()
        cure = " (`minegl --new` starts another game)" if path else ""
    with ExitStack() as stack:
        with _adding_to_errors(cure):
            save = stack.enter_context(SaveFile(path or saves.new_save()))
            if begun := save.path.exists() and save.path.stat().st_size:
                _check_resumable(save, options)
        window = stack.enter_context(Window())  # It shows its loading picture while the world is made.
        with _adding_to_errors(cure):
            game = _resume(save, options) if begun else Game(new_world(options, options.seed))
        if shows_title:
            game.show_title()
        Session(save, game, lambda other: _reopen(other, options), lambda: new_world(options)).play(window)


@contextmanager
def _adding_to_errors(cure: str) -> Iterator[None]:
    try:
        yield
    except MineglError as error:
        raise MineglError(f"{error}{cure}") from error


def new_world(options: Namespace, seed: str | None = None) -> "World":
    """The world that the options describe. It is `depths` unless they ask for what that cannot give."""
    from minegl import Theme

    options = Namespace(**vars(options) | {"seed": seed})
    if not (options.world or options.generator or options.blendmap):
        suits_depths = options.theme is None or "relic" in Theme.of(options.theme).block_ids
        options.generator = "depths" if suits_depths else "mine"
    return open_world(options, quiet=True)


def _check_resumable(save: "SaveFile", options: Namespace) -> None:
    """Name a mistake before any window opens."""
    from minegl import read_state
    from minegl.game import Progress
    from minegl.generators.seeds import clean_seed

    refuse(options, MAP_OPTIONS, f"is for reading a map file, but {save.path} is a save")
    refuse(
        options,
        ("blendmap", "blend_scale", *BLENDMAP_OPTIONS),
        f"would paint over {save.path}; use `minegl convert` first",
    )
    Progress.from_state(read_state(save.path), save.path)
    if options.new or options.seed is not None or options.size:
        world, _ = save.read(theme=options.theme, generator=open_generator(options))
        other_seed = options.seed is not None and clean_seed(options.seed) != world.seed
        if options.new or other_seed or options.size not in (None, (world.width, world.height)):
            raise MineglError(
                f"{save.path} already holds a {world.width}x{world.height or 'inf'} world "
                f"with seed {world.seed}; give another file for a new one"
            )


def _resume(save: "SaveFile", options: Namespace) -> "Game":
    from minegl.game import Game, Progress

    world, state = save.read(theme=options.theme, generator=open_generator(options))
    return Game(world, Progress.from_state(state, save.path))


def _reopen(save: "SaveFile", options: Namespace) -> "Game":
    """A game that the player chose in the menu. It may or may not be one that `--generator` made."""
    from minegl.game import Game, Progress

    try:
        world, state = save.read(theme=options.theme)
    except MineglError:
        if not options.generator:
            raise
        world, state = save.read(theme=options.theme, generator=open_generator(options))
    return Game(world, Progress.from_state(state, save.path))
