"""A scripted miner, who plays with the keys and mouse that a person has. For tests, demos and benchmarks."""

from collections.abc import Callable, Iterator
from itertools import islice
from math import copysign, inf, sin

from minegl import Block
from minegl.game.beetle import Beetle, Mood
from minegl.game.game import Game
from minegl.game.hazards import Boulder
from minegl.game.routes import Cell, Survey
from minegl.game.shop import upgrades
from minegl.game.trials import CaveIn, Forge, Geode, Trial
from minegl.kit import TICK_RATE, Input, is_solid

PATIENCE = 5 * TICK_RATE  # If one step takes more ticks than this, he plans again.
STEPS_A_PLAN = 10  # On a long way, he looks round for gold after this many steps.
DETOUR = 5.0  # On the way to a goal, he goes after gold that is no more than this many seconds off.
SPARE_OIL = 8.0  # He turns back when he has only this many seconds more than he needs.
TORCH_EVERY = 14  # Rows.
REST, LEFT, RIGHT, DOWN = Input(), Input.of("a"), Input.of("d"), Input.of("s")


def autopilot(game: Game) -> Iterator[Input]:
    """Endless records that play to win. Tick the game with each before you take the next."""
    last_torch = stuck_for = retreats = 0
    while True:
        yield Input.of(press="enter") if game.menus.page else REST
        if game.menus.page or not game.progress.hearts:
            continue
        if game.progress.escaping:
            yield from _while(game, lambda: game.progress.escaping, lambda: Input.of("space"))
            continue
        yield from _while(game, lambda: game.actors(Trial), lambda: _hold_out(game))
        if _should_turn_back(game):
            yield from _go_back(game)
        yield from _shop(game)
        if abs(game.depth - last_torch) >= TORCH_EVERY:
            last_torch = game.depth
            yield Input.of(press="t")
        before = game.miner.cell, game.progress.dug
        for cell in _route(game):
            yield from islice(_go(game, cell), PATIENCE)
            if game.miner.cell != cell:
                break
        yield from _dig_prizes(game)
        stuck_for = stuck_for + 1 if (game.miner.cell, game.progress.dug) == before else 0
        if game.progress.goal and stuck_for > 2:  # He has no way on, so he starts again from camp.
            stuck_for, retreats = 0, retreats + 1
            yield from _go_back(game)
            if game.at_camp and retreats % 3 == 0:  # Now and then he tries the one before.
                yield from _press("c", str(max(len(game.camps()) - 1, 1)))


def _while(game: Game, condition: Callable[[], object], record: Callable[[], Input]) -> Iterator[Input]:
    """Records for as long as the condition holds, unless he falls or a menu opens."""
    while game.miner.alive and not game.paused and condition():
        yield record()


def _should_turn_back(game: Game) -> bool:
    progress = game.progress
    would_win = progress.mined < progress.target <= progress.mined + progress.bag
    return would_win or progress.hearts == 1 or progress.oil < game.miner.rope.seconds_back + SPARE_OIL


def _go_back(game: Game) -> Iterator[Input]:
    return _while(game, lambda: not game.at_camp and game.miner.rope.seconds_back, lambda: Input.of("r"))


def _hold_out(game: Game) -> Input:
    """He keeps jumping, which dodges, swims and climbs, and steers to where this trial is safest."""
    trial, miner = game.actors(Trial)[0], game.miner
    places = {CaveIn: 7, Geode: copysign(5, sin(2 * trial.age)), Forge: 3.4 if trial.age > 2 else 0}
    off = trial.x + places.get(type(trial), 0) - miner.x
    held = "space" if abs(off) < 0.25 else "space d" if off > 0 else "space a"
    return Input.of(held, press="t" if _threatened(game) else "space" if miner.grounded else "")


def _threatened(game: Game) -> bool:
    """Whether he should put up a torch against a beetle."""
    rearing = any(beetle.mood is Mood.REARING for beetle in game.actors(Beetle))
    return rearing and game.miner.block_at() == Block.AIR and game.ticks % 10 == 0


def _press(*keys: str) -> Iterator[Input]:
    return (Input.of(press=key) for key in keys)


def _shop(game: Game) -> Iterator[Input]:
    for number, offer in enumerate(upgrades(game.progress), 1):
        if game.at_camp and offer.affordable(game.progress):
            yield from _press("b", str(number), "b")


def _route(game: Game) -> list[Cell]:
    """To gold nearby while there is something left to buy, and otherwise to the next rune or the relic."""
    survey, progress = Survey(game), game.progress
    if not progress.goal:
        return survey.to_gold(inf) or survey.deeper()
    wants_gold = not all(offer.sold_out for offer in upgrades(progress))
    return (wants_gold and survey.to_gold(DETOUR)) or survey.to_goal()[:STEPS_A_PLAN]


def _go(game: Game, cell: Cell) -> Iterator[Input]:
    """Steer to the middle of a cell next to him, or to one that he will fall into from there."""
    miner = game.miner
    while miner.alive and not (game.paused or game.progress.escaping or game.actors(Trial)):
        off = cell[0] + 0.5 - miner.x
        if _threatened(game):
            yield Input.of(press="t")
        elif any(boulder.cell[0] == cell[0] != miner.cell[0] for boulder in game.actors(Boulder)):
            yield REST
        elif miner.grounded and miner.cell[1] > cell[1]:
            overhead = (miner.cell[0], miner.cell[1] - 1), cell
            rock = [(x + 0.5, y + 0.5) for x, y in overhead if is_solid(game.world, x, y)]
            yield Input.of("mouse_left", mouse=rock[0]) if rock else Input.of(press="space")
        elif abs(off) > 0.25 and (miner.grounded or miner.cell[0] != cell[0]):
            yield RIGHT if off > 0 else LEFT
        elif miner.cell[1] < cell[1]:
            yield DOWN
        elif not (miner.grounded or miner.on_ladder):
            yield REST
        else:
            return


def _dig_prizes(game: Game) -> Iterator[Input]:
    while game.miner.alive and not game.paused and (prize := Survey(game).prize_beside(game.miner.cell)):
        yield Input.of("mouse_left", mouse=(prize[0] + 0.5, prize[1] + 0.5))
        yield from _while(game, lambda: game.miner.pick.swinging, lambda: REST)
