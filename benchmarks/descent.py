"""The Descent against its targets: python -m benchmarks.descent [SEEDS] [JOBS]"""

import sys
from collections import Counter
from statistics import median
from time import process_time
from typing import NamedTuple

from core.batch import all_cores, in_order
from core.descent import Descent, load_content
from core.descent.bots import BOTS
from core.descent.content import WAYS
from core.descent.floors import make_floor
from core.dungeon.model.kinds import CREATURES, ITEMS

CONTENT = load_content()


class Result(NamedTuple):
    won: bool
    floor: int
    ticks: int
    seen: set
    """The kinds that the bot saw or carried."""


def run(task):
    name, seed = task
    game, bot, seen, things = Descent(CONTENT, seed), BOTS[name](), set(), None
    while not game.over:
        view = game.view()
        seen.update(each.kind for each in (*view.creatures, *view.player.inventory))
        if view.things is not things:
            things = view.things
            seen.update(thing.kind for pile in things.values() for thing, _ in pile)
        game.play(bot.command(view))
    return Result(game.over == "won", game.view().floor, game.view().tick, seen)


def verdict(met):
    return "met" if met else "MISSED"


def bots(seeds, jobs):
    seen = set()
    for name, target in ("rusher", "under 5%, dying on 3 to 6"), ("careful", "30 to 60%"):
        results = list(in_order(run, [(name, seed) for seed in range(seeds)], jobs))
        deaths = [result.floor for result in results if not result.won]
        wins, middle = 1 - len(deaths) / seeds, median(deaths or [0])
        met = wins < 0.05 and 3 <= middle <= 6 if name == "rusher" else 0.3 <= wins <= 0.6
        print(f"{name} wins {wins:.0%}, median death floor {middle:g} ({target}): {verdict(met)}")
        first = deaths.count(1) / seeds
        print(f"  dies on floor 1 in {first:.0%} (at most 2%): {verdict(first <= 0.02)}")
        print(f"  deaths by floor: {dict(sorted(Counter(deaths).items()))}")
        ticks = [result.ticks for result in results]
        print(f"  a run takes {median(ticks):.0f} ticks, and at most {max(ticks)}", flush=True)
        seen = seen.union(*(result.seen for result in results))
    missing = sorted({*ITEMS, *CREATURES} - seen)
    print(f"items and creatures that no bot saw: {missing or 'none'}: {verdict(not missing)}")


def floors(seeds):
    found, layouts, seconds = Counter(), set(), []
    for seed in range(seeds):
        for number in range(1, len(CONTENT.depths) + 1):
            began = process_time()
            floor = make_floor(CONTENT, seed, number, WAYS[seed % 2])
            seconds.append(process_time() - began)
            found.update(placed.name for placed in floor.pieces)
            layouts.add(hash(floor.level.things))
    counts = {name: found[name] for name in CONTENT.pieces.optional}
    print(f"set pieces: {counts}: {verdict(all(counts.values()))}")
    print(f"{len(layouts)} distinct of {len(seconds)}: {verdict(len(layouts) == len(seconds))}")
    print(
        f"a floor is made in {1000 * median(seconds):.0f} ms of CPU, and at most "
        f"{1000 * max(seconds):.0f} (1,000): {verdict(max(seconds) < 1)}"
    )


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 100
    bots(count, int(sys.argv[2]) if sys.argv[2:] else all_cores())
    floors(count)
