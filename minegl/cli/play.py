"""`minegl play`, which is also plain `minegl`."""

from argparse import ArgumentParser, Namespace
from contextlib import ExitStack
from typing import TYPE_CHECKING

from minegl.cli.options import MAP_OPTIONS, add_world, open_generator, open_world, refuse
from minegl.errors import MineglError

if TYPE_CHECKING:
    from minegl.files import SaveFile
    from minegl.game import Game


def configure(parser: ArgumentParser) -> None:
    parser.epilog = (
        "With no WORLD, the latest game goes on. A .mine file is played in place, and made if need be. "
        "Any other map is only read, and its game is saved with the rest, in your data folder."
    )
    parser.add_argument("--new", action="store_true", help="start a new game; the last one is kept")
    add_world(parser)


def run(options: Namespace) -> None:
    from minegl.files import SaveFile
    from minegl.game import Game, saves
    from minegl.game.session import Session

    path, cure = None, ""
    describes_a_world = options.seed is not None or options.size or options.generator or options.blendmap
    if options.world and options.world.suffix.lower() == saves.SUFFIX:
        path, options.world = options.world, None
    elif not (options.world or options.new or describes_a_world):
        path = saves.latest_save()
        cure = " (`minegl --new` starts another game)" if path else ""
    with ExitStack() as stack:
        try:
            save = stack.enter_context(SaveFile(path or saves.new_save()))
            begun = save.path.exists() and save.path.stat().st_size
            game = _resume(save, options) if begun else Game(open_world(options, quiet=True))
        except MineglError as error:
            raise MineglError(f"{error}{cure}") from error
        Session(save, game, lambda other: _reopen(other, options)).play()


def _resume(save: "SaveFile", options: Namespace) -> "Game":
    from minegl.game import Game, Progress
    from minegl.generators.seeds import clean_seed

    refuse(options, MAP_OPTIONS, f"is for reading a map file, but {save.path} is a save")
    refuse(
        options, ("blendmap", "blendmap_layout"), f"would paint over {save.path}; use `minegl convert` first"
    )
    world, state = save.read(theme=options.theme, generator=open_generator(options))
    other_seed = options.seed is not None and clean_seed(options.seed) != world.seed
    if options.new or other_seed or options.size not in (None, (world.width, world.height)):
        raise MineglError(
            f"{save.path} already holds a {world.width}x{world.height or 'inf'} world "
            f"with seed {world.seed}; give another file for a new one"
        )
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
