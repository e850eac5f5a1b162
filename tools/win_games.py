"""Let the autopilot play new games of `depths`, and print its times. It fails unless every game is won."""

import sys
from argparse import ArgumentParser
from itertools import islice
from statistics import median

from minegl import World
from minegl.game import Game, Progress, autopilot
from minegl.game.progress import minutes_and_seconds
from minegl.kit import TICK_RATE

LIMIT = 30 * 60 * TICK_RATE  # Ticks.


def play_to_win(game: Game) -> Progress:
    for record in islice(autopilot(game), LIMIT):
        game.tick(record)
        if game.progress.won_after:
            break
    return game.progress


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="*", default=range(20), help="default: 0 to 19")
    seeds, times = parser.parse_args().seeds, []
    for seed in seeds:
        progress = play_to_win(Game(World.generate(seed, generator="depths")))
        outcome = f"won in {minutes_and_seconds(progress.won_after)}" if progress.won_after else "NOT WON"
        counts = f"{progress.mined} gold, {progress.dug} blocks, {progress.rescues} rescues"
        print(f"seed {seed}: {outcome}; {progress.runes_found} runes, {counts}", flush=True)
        if progress.won_after:
            times.append(progress.won_after)
    if len(times) < len(seeds):
        sys.exit(f"{len(seeds) - len(times)} of {len(seeds)} games were not won")
    print(f"all {len(seeds)} were won, with a median of {minutes_and_seconds(median(times))}")


if __name__ == "__main__":
    main()
